"""Word files: a transcription in, and both layers side by side out."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise

from normalizer.errors import InputError
from normalizer.formats import markup, office, plain
from normalizer.formats.archives import Archive
from normalizer.formats.document import MACHINES, Details, Document
from normalizer.formats.entries import places
from normalizer.formats.escaping import escape
from normalizer.formats.markup import Element
from normalizer.formats.transcript import SOFT_HYPHEN
from normalizer.tokens import Kind
from normalizer.units import Candidate, Unit

MAIN_PART = re.compile(r"word/document\d*\.xml")

_PAGE_BREAK = "\f"
_SIGNS = {"tab": "\t", "cr": "\n", "softHyphen": SOFT_HYPHEN, "noBreakHyphen": "\u2011"}
# Deleted and moved text, properties, and what floats beside the text. Notes are in other files.
_LEFT_OUT = {"del", "moveFrom", "pPr", "rPr", "drawing", "pict", "object", "AlternateContent", "rt"}
_OFF = ("0", "false", "off")
# The code of an inserted symbol that is neither a control character nor half of a pair.
_PRINTABLE = re.compile("(?!00[01]|D[89A-F])[0-9A-F]{4}", re.IGNORECASE)


def read(archive: Archive) -> Document:
    root = markup.parse(archive.read(next(filter(MAIN_PART.fullmatch, archive.names))))
    text = "".join(_Body(root).text_of(root))
    if len(text) > plain.MAX_BYTES:
        raise InputError("too_long", millions=plain.MAX_MEGABYTES)
    pages = [page.strip("\n") for page in text.split(_PAGE_BREAK)]
    document = Document.from_text("\n".join(pages) + "\n")
    if not document.tokens:
        raise InputError("empty")
    # Word's pages are numbered unless the transcriber has marked the print's own.
    if len(pages) > 1 and not any(token.kind is Kind.PAGE_MARK for token in document.tokens):
        pages = pages if pages[-1].strip() else pages[:-1]
        numbered = [f"[{number}]\n{page}\n" for number, page in enumerate(pages, 1)]
        document = Document.from_text("".join(numbered))
    return replace(document, format="docx")


class _Body:
    def __init__(self, root: Element) -> None:
        self._w = root.tag.removesuffix("document")
        self._names: dict[object, str] = {}
        # A section's properties stand at its end, but say how it begins.
        sections = [
            e
            for e in root.iter(f"{self._w}sectPr")
            if e.getparent().tag != f"{self._w}sectPrChange"
        ]
        self._following = dict(pairwise(sections))
        # Some end each printed line with a paragraph; others break lines inside paragraphs.
        breaks = sum(e.get(f"{self._w}type") is None for e in root.iter(f"{self._w}br"))
        has_lines = breaks > sum(1 for _ in root.iter(f"{self._w}p"))
        self._hidden = {
            e.getparent().getparent()
            for e in root.iterfind(f".//{self._w}r/{self._w}rPr/{self._w}vanish")
            if e.get(f"{self._w}val") not in _OFF
        }
        self._paragraph_end = "\n\n" if has_lines else "\n"

    def text_of(self, element: Element) -> Iterator[str]:
        w = self._w
        for child in element:
            if (name := self._names.get(child.tag)) is None:
                name = self._names[child.tag] = markup.name(child)
            if name == "t":
                yield child.text or ""
            elif name == "p":
                yield from self._paragraph(child)
            elif name == "br":
                yield _PAGE_BREAK if child.get(f"{w}type") == "page" else "\n"
            elif name == "sym" and _PRINTABLE.fullmatch(code := child.get(f"{w}char", "")):
                yield chr(int(code, 16))
            elif name in _SIGNS:
                yield _SIGNS[name]
            elif name not in _LEFT_OUT and child not in self._hidden:
                yield from self.text_of(child)

    def _paragraph(self, paragraph: Element) -> Iterator[str]:
        w = self._w
        settings = {child.tag: child for child in next(paragraph.iterchildren(f"{w}pPr"), ())}
        before = settings.get(f"{w}pageBreakBefore")
        if before is not None and before.get(f"{w}val") not in _OFF:
            yield _PAGE_BREAK
        yield from self.text_of(paragraph)
        # The next one runs on after a dropped capital, and where the mark between was deleted.
        frame = settings.get(f"{w}framePr")
        is_initial = frame is not None and frame.get(f"{w}dropCap") in ("drop", "margin")
        marks = settings.get(f"{w}rPr", ())
        if not is_initial and not any(e.tag in (f"{w}del", f"{w}moveFrom") for e in marks):
            yield self._paragraph_end
        if (section := self._following.get(settings.get(f"{w}sectPr"))) is not None:
            kinds = [e.get(f"{w}val") for e in section.iterchildren(f"{w}type")]
            yield "" if kinds in (["continuous"], ["nextColumn"]) else _PAGE_BREAK


_XMLNS = f'xmlns:w="{office.SCHEMAS}/wordprocessingml/2006/main"'
_STYLES = f"""<w:styles {_XMLNS}><w:docDefaults><w:rPrDefault><w:rPr>
<w:rFonts w:ascii="Times New Roman" w:hAnsi="Times New Roman" w:cs="Times New Roman"/>
<w:noProof/><w:sz w:val="21"/><w:lang w:val="hu-HU"/></w:rPr></w:rPrDefault>
<w:pPrDefault><w:pPr><w:spacing w:after="40"/></w:pPr></w:pPrDefault></w:docDefaults>
<w:style w:type="paragraph" w:default="1" w:styleId="Normal"><w:name w:val="Normal"/></w:style>
<w:style w:type="paragraph" w:styleId="Title"><w:name w:val="Title"/>
<w:pPr><w:spacing w:after="120"/></w:pPr><w:rPr><w:sz w:val="36"/></w:rPr></w:style>
<w:style w:type="character" w:styleId="Label"><w:name w:val="Label"/>
<w:rPr><w:color w:val="555555"/><w:sz w:val="16"/></w:rPr></w:style>
<w:style w:type="character" w:styleId="Unchecked"><w:name w:val="Unchecked"/>
<w:rPr><w:u w:val="dotted" w:color="777777"/></w:rPr></w:style></w:styles>"""
_FOOTER = (
    f'<w:ftr {_XMLNS}><w:p><w:pPr><w:jc w:val="center"/></w:pPr>'
    '<w:fldSimple w:instr="PAGE"><w:r><w:t>1</w:t></w:r></w:fldSimple></w:p></w:ftr>'
)
# A4 with margins of 2 cm, and its three columns, in twentieths of a point.
_SECTION = (
    '<w:sectPr><w:footerReference w:type="default" r:id="footer"/><w:pgSz w:w="11906" w:h="16838"/>'
    '<w:pgMar w:top="1134" w:right="1134" w:bottom="1134" w:left="1134" w:header="567"'
    ' w:footer="567" w:gutter="0"/></w:sectPr>'
)
_WIDTHS = (638, 4500, 4500)
_TABLE = (
    '<w:tblPr><w:tblW w:w="9638" w:type="dxa"/><w:tblLayout w:type="fixed"/><w:tblCellMar>'
    '<w:right w:w="170" w:type="dxa"/></w:tblCellMar></w:tblPr><w:tblGrid>'
    + "".join(f'<w:gridCol w:w="{width}"/>' for width in _WIDTHS)
    + "</w:tblGrid>"
)
# It stands on both sides of a machine's form while the lines are laid out.
_UNCHECKED = "\x00"


def write(document: Document, units: Iterable[Unit]) -> bytes:
    checked = {d.start for d in document.decisions if d.state not in MACHINES}

    def marked(unit: Unit) -> Unit:
        start, stop, (best, *_), is_word, _ = unit
        if not is_word or not best.text or start in checked:
            return unit
        return Unit(start, stop, (Candidate(_UNCHECKED + best.text + _UNCHECKED, 1, start, stop),))

    normalized = plain.lines(plain.write(document, map(marked, units)))
    tokens = document.tokens
    numbers = {t.line: number for t, (_, number) in zip(tokens, places(tokens), strict=True)}
    heads = ("", "Átirat · Transcription", "Normalizált szöveg · Normalized text")
    rows = [_row([_run(head, "Label") for head in heads], "<w:trPr><w:tblHeader/></w:trPr>")]
    lines = zip(plain.lines(document.text.rstrip()), normalized, strict=False)
    for number, (printed, modern) in enumerate(lines, 1):
        pieces = modern.replace(f"{_UNCHECKED} {_UNCHECKED}", " ").split(_UNCHECKED)
        runs = [_run(piece, "Unchecked" * (at % 2)) for at, piece in enumerate(pieces)]
        label = _run(str(numbers.get(number) or ""), "Label")
        rows.append(_row([label, _run(printed.replace(SOFT_HYPHEN, "")), "".join(runs)]))
    body = f"{_heading(document.details)}<w:tbl>{_TABLE}{''.join(rows)}</w:tbl><w:p/>{_SECTION}"
    main = f'<w:document {_XMLNS} xmlns:r="{office.RELATIONS}"><w:body>{body}</w:body></w:document>'
    parts = {
        "document.xml": ("document.main", main),
        "styles.xml": ("styles", _STYLES),
        "footer.xml": ("footer", _FOOTER),
    }
    return office.pack("word", "wordprocessingml", parts)


def _heading(details: Details) -> str:
    facts = details.listed()
    title = _run(facts.pop("title", ""))
    legend = _run("gépi, nem ellenőrzött alak · a machine's form, not checked", "Unchecked")
    return (
        f'<w:p><w:pPr><w:pStyle w:val="Title"/></w:pPr>{title}</w:p>'
        f"<w:p>{_run(' · '.join(facts.values()))}</w:p><w:p>{legend}</w:p><w:p/>"
    )


def _run(text: str, style: str = "") -> str:
    styled = f'<w:rPr><w:rStyle w:val="{style}"/></w:rPr>' if style else ""
    return f'<w:r>{styled}<w:t xml:space="preserve">{escape(text)}</w:t></w:r>' if text else ""


def _row(cells: list[str], settings: str = "") -> str:
    written = [
        f'<w:tc><w:tcPr><w:tcW w:w="{width}" w:type="dxa"/></w:tcPr><w:p>{runs}</w:p></w:tc>'
        for width, runs in zip(_WIDTHS, cells, strict=True)
    ]
    return f"<w:tr>{settings}{''.join(written)}</w:tr>"
