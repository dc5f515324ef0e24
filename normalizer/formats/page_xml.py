"""PAGE XML, as Transkribus, eScriptorium and OCR-D write it."""

import re
from collections.abc import Iterable, Iterator

from normalizer.formats import markup
from normalizer.formats.layout import Leaf, Line, box_around
from normalizer.formats.markup import Element

_INDEX = re.compile(r"readingOrder\s*\{\s*index:\s*(\d{1,9})")
_STRUCTURE = re.compile(r"structure\s*\{[^}]*?type:\s*([^;}]+)")


def leaves(root: Element) -> Iterator[Leaf]:
    for page in root.iterfind("{*}Page"):
        size = [*markup.numbers(f"{page.get('imageWidth')} {page.get('imageHeight')}"), 0, 0][:2]
        leaf = Leaf(page.get("imageFilename", ""))
        for region in _regions(page):
            lines = _in_order(region.findall("{*}TextLine"))
            found = [(_text(line), _points(line), _kind(line)) for line in lines]
            if not any(text for text, _, _ in found):
                found = [(text, _points(region), "") for text in _text(region).splitlines()]
            kind = _kind(region)
            # What stands at the foot in several lines is a dedication's or a colophon's text.
            kind = "" if "footer" in kind and len(found) > 1 else kind
            for number, (text, points, own_kind) in enumerate(found):
                box = box_around(points, *size)
                leaf.lines.append(Line(text, box, f"{kind} {own_kind}", not number))
        yield leaf


def _regions(page: Element) -> list[Element]:
    """In reading order. Those that it leaves out come last."""
    order = page.find("{*}ReadingOrder")
    rank = {ref: at for at, ref in enumerate(_references(order) if order is not None else ())}

    def place(region: Element) -> int:
        ids = (element.get("id") for element in (region, *region.iterancestors()))
        return next((rank[ref] for ref in ids if ref in rank), len(rank))

    regions = list(page.iter("{*}TextRegion", "{*}TableCell"))
    # A region that holds others repeats their text.
    inner = [
        r for r in regions if r.find("{*}TextRegion") is None or r.find("{*}TextLine") is not None
    ]
    return sorted(inner if rank else _in_order(inner), key=place)


def _references(group: Element) -> Iterator[str]:
    if reference := group.get("regionRef"):
        yield reference
    for member in sorted(group.iterfind("*"), key=lambda e: markup.numbers(e.get("index"))):
        yield from _references(member)


def _in_order(elements: list[Element]) -> list[Element]:
    """By their own indices, if all have one and they are siblings; else as in the file."""
    indices = [
        markup.numbers(
            match[1] if (match := _INDEX.search(e.get("custom", ""))) else e.get("index")
        )
        for e in elements
    ]
    if not all(indices) or len({element.getparent() for element in elements}) > 1:
        return elements
    return [elements[at] for at in sorted(range(len(elements)), key=indices.__getitem__)]


def _kind(element: Element) -> str:
    structure = _STRUCTURE.search(element.get("custom", ""))
    return str(structure[1] if structure else element.get("type", ""))


def _text(element: Element) -> str:
    """Of several readings the one with the lowest index counts. Words stand in for a line's."""
    readings: Iterable[Element] = element.iterfind("{*}TextEquiv")
    best = min(readings, key=lambda e: markup.numbers(e.get("index")), default=None)
    text = "" if best is None else best.findtext("{*}Unicode") or ""
    return text.strip() or " ".join(map(_text, element.iterfind("{*}Word"))).strip()


def _points(element: Element) -> list[float]:
    coords = element.find("{*}Coords")
    if coords is None:
        return []
    listed = coords.get("points") or " ".join(f"{p.get('x')} {p.get('y')}" for p in coords)
    return markup.numbers(listed)
