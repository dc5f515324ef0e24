"""ALTO, as eScriptorium, Transkribus and libraries write it."""

from collections.abc import Iterator

from normalizer.formats import markup
from normalizer.formats.layout import Leaf, Line, box_around
from normalizer.formats.markup import Element
from normalizer.formats.transcript import SOFT_HYPHEN
from normalizer.tokens import HYPHENS


def leaves(root: Element) -> Iterator[Leaf]:
    labels = {tag.get("ID"): tag.get("LABEL", "") for tag in root.iterfind("{*}Tags/*")}
    image = markup.words(root.find("{*}Description/{*}sourceImageInformation/{*}fileName"))
    order = root.iterfind("{*}ReadingOrder//{*}ElementRef")
    rank = {ref: at for at, e in enumerate(order) for ref in e.get("REF", "").split()}

    def kind(element: Element) -> str:
        return " ".join(labels.get(ref, "") for ref in element.get("TAGREFS", "").split())

    pages = root.findall("{*}Layout/{*}Page")
    for page in pages:
        space = page if page.get("WIDTH") else next(page.iterfind("{*}PrintSpace"), page)
        size = [*markup.numbers(f"{space.get('WIDTH')} {space.get('HEIGHT')}"), 0, 0][:2]
        leaf = Leaf(image if len(pages) == 1 else "")
        for block in sorted(
            page.iter("{*}TextBlock"), key=lambda b: rank.get(b.get("ID"), len(rank))
        ):
            # A block in one of the page's margins is named for it.
            around = " ".join(f"{markup.name(e)} {kind(e)}" for e in block.iterancestors())
            for number, line in enumerate(block.iterfind("{*}TextLine")):
                box = box_around(_points(line), *size)
                kinds = f"{around} {kind(block)} {kind(line)}"
                leaf.lines.append(Line(_text(line), box, kinds, not number))
        yield leaf


def _text(line: Element) -> str:
    # Where a line marks its spaces, a string may be a part of a word, or its comma.
    space = " " if line.find("{*}SP") is None else ""
    parts = line.iterchildren("{*}String", "{*}SP")
    text = space.join([part.get("CONTENT", " ") for part in parts]).strip()
    if not text or text[-1] in HYPHENS:
        return text
    if (hyphen := line.find("{*}HYP")) is not None:
        sign = hyphen.get("CONTENT", "")
        return text + (sign if len(sign) == 1 and sign in HYPHENS else "-")
    return text + SOFT_HYPHEN * (line.findall("{*}String")[-1].get("SUBS_TYPE") == "HypPart1")


def _points(line: Element) -> list[float]:
    sides = markup.numbers(
        " ".join(line.get(side, "") for side in ("HPOS", "VPOS", "WIDTH", "HEIGHT"))
    )
    if len(sides) == 4:
        left, top, width, height = sides
        return [left, top, left + width, top + height]
    polygon = line.find("{*}Shape/{*}Polygon")
    return [] if polygon is None else markup.numbers(polygon.get("POINTS"))
