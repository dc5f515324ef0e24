"""CorA-XML. A `token` holds the print's pieces (`dipl`) and their modern words (`mod`)."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from normalizer.formats import markup
from normalizer.formats.document import (
    MACHINES,
    Details,
    Document,
    State,
    mark_names,
    marks_named,
)
from normalizer.formats.entries import Entry, entries
from normalizer.formats.escaping import DECLARATION, escape
from normalizer.formats.markup import Element
from normalizer.formats.transcript import Gap, Span, Transcript, gap_of
from normalizer.letters import bare
from normalizer.tokens import Kind
from normalizer.units import Unit

# The schema's limits.
_LONGEST_PAGE, _LONGEST_LINE = 16, 5
_FACT = re.compile(r"^\s*(title|author|printer|place|year): *(.*\S)", re.MULTILINE)


def read(root: Element) -> Document:
    transcript = Transcript()
    breaks = _breaks(root)
    foreign = [_ends(e) for e in root.iterfind("shifttags/*") if e.tag in ("fm", "lat")]
    extents = {}
    for token in root.iterchildren("token", "comment"):
        if token.tag == "comment":
            transcript.aside("note", markup.words(token))
            continue
        # Where each code point of the print's pieces now stands.
        offsets: list[int] = []
        printed, modern = "", []
        for child in token:
            if child.tag == "mod":
                modern.append(child)
            elif child.tag == "dipl" and (
                piece := (child.get("utf") or child.get("trans", "")).strip()
            ):
                transcript.widen(Gap.SPACE)
                if begun := breaks.get(child.get("id")):
                    transcript.widen(begun[0])
                    if begun[1]:
                        transcript.page(begun[1])
                        transcript.widen(Gap.LINE)
                start = transcript.add(piece)
                printed += piece
                offsets += range(start, transcript.length)
        if printed:
            transcript.spans += _spans(printed, offsets, modern)
            if foreign:
                extents[token.get("id")] = offsets[0], offsets[-1] + 1
    transcript.foreign = [
        (extents[first][0], extents[last][1])
        for first, last in foreign
        if first in extents and last in extents
    ]
    return transcript.document("cora", _details(root))


def _ends(element: Element) -> tuple[str, str]:
    ids = element.get("range", "").split("..")
    return ids[0], ids[-1]


def _breaks(root: Element) -> dict[str, tuple[Gap, str]]:
    """For the first `dipl` of each line, the gap before it and the page that it opens, if any."""
    columns = {column.get("id"): _ends(column)[0] for column in root.iterfind("layoutinfo/column")}
    pages = {
        columns.get(_ends(page)[0]): page.get("no", "") + page.get("side", "")
        for page in root.iterfind("layoutinfo/page")
    }
    found, last = {}, None
    for line in root.iterfind("layoutinfo/line"):
        number = next(iter(markup.numbers(line.get("name"))), None)
        # A number left out stands for an empty line.
        skips = number is not None and last is not None and number > last + 1
        found[_ends(line)[0]] = Gap.PARAGRAPH if skips else Gap.LINE, pages.get(line.get("id"), "")
        last = number
    return found


def _spans(printed: str, offsets: list[int], modern: list[Element]) -> list[Span]:
    spans, reached, is_placed = [], 0, True
    for mod in modern:
        letters = "".join(mod.get("utf", "").split())
        at = printed.find(letters, reached)
        is_placed &= at >= 0
        first, reached = (at, at + len(letters)) if at >= 0 else (0, reached)
        if not letters or not len(mod):
            continue
        tags = {child.tag: child.get("tag") for child in mod}
        form, said = tags.get("norm"), tags.get("norm_state")
        is_unchecked = mod.get("checked") == "n" or said == State.PROPOSED
        if form is None or (is_unchecked and said != State.ACCEPTED):
            continue
        # CorA writes two hyphens where nothing is annotated.
        if said or form not in ("", "--"):
            state = State.ACCEPTED if said == State.ACCEPTED else State.IMPORTED
            about = marks_named(tags.get("norm_marks") or ""), tags.get("norm_editor") or ""
            stop = offsets[max(reached, 1) - 1] + 1
            spans.append(Span(offsets[first], stop, form, state, *about, is_unit=True))
    if is_placed or not spans:
        return spans
    # The modern words are spelt otherwise than the print's, so only the whole token is sure.
    form = " ".join(span.form for span in spans)
    return [spans[0]._replace(start=offsets[0], stop=offsets[-1] + 1, form=form)]


def _details(root: Element) -> Details:
    facts = dict(_FACT.findall(root.findtext("header") or ""))
    year = facts.pop("year", "")
    named = next((e.get("name") for e in root.iterfind("cora-header")), None)
    facts.setdefault("title", named or root.get("id", ""))
    return Details(**facts, year=int(year) if re.fullmatch(r"\d{1,4}", year) else None)


@dataclass
class _Layout:
    """Pages as their label and first line; lines as their number, first and last `dipl`."""

    pages: list[tuple[str, int]] = field(default_factory=list)
    lines: list[list[str]] = field(default_factory=list)
    number: int = 0

    def place(self, id: str, gap: Gap, page: str | None) -> None:
        if page is not None or not self.pages:
            self.pages.append((page or "", len(self.lines) + 1))
            self.number, gap = 0, Gap.LINE
        if gap >= Gap.LINE:
            self.number += gap - 1
            self.lines.append([str(self.number)[-_LONGEST_LINE:], id, id])
        self.lines[-1][2] = id

    def written(self) -> Iterator[str]:
        for n, (label, _) in enumerate(self.pages, 1):
            sided = re.fullmatch(r"(\d+)([rv])", label)
            no = (
                f'no="{sided[1]}" side="{sided[2]}"'
                if sided
                else f'no="{escape(label[:_LONGEST_PAGE])}"'
            )
            yield f'<page id="p{n}" {no} range="c{n}"/>\n'
        firsts = [first for _, first in self.pages] + [len(self.lines) + 1]
        for n, (first, following) in enumerate(pairwise(firsts), 1):
            yield f'<column id="c{n}" range="l{first}..l{following - 1}"/>\n'
        for n, (name, first_id, last_id) in enumerate(self.lines, 1):
            yield f'<line id="l{n}" name="{name}" range="{first_id}..{last_id}"/>\n'


def write(document: Document, units: Iterable[Unit]) -> str:
    tokens, layout, body = document.tokens, _Layout(), []
    page: str | None = None
    ascii_of = _Ascii()
    for n, group in enumerate(_groups(document, units), 1):
        pieces: list[str] = []
        for text, kind, before, _, _ in tokens[group[0].start : group[-1].stop]:
            if kind is Kind.PAGE_MARK:
                page = text[1:-1]
            elif pieces and not before and page is None:
                pieces[-1] += escape(text)
            else:
                pieces.append(escape(text))
                layout.place(f"t{n}_d{len(pieces)}", gap_of(before), page)
                page = None
        if not pieces:
            continue
        body.append(f'<token id="t{n}" trans="{" ".join(pieces)}">')
        body += [f'<dipl id="t{n}_d{d}" trans="{p}" utf="{p}"/>' for d, p in enumerate(pieces, 1)]
        for m, entry in enumerate(group, 1):
            word = escape(entry.original)
            body.append(
                f'<mod id="t{n}_m{m}" trans="{word}" utf="{word}" ascii="{ascii_of[word]}"'
                + _annotations(entry)
            )
        body.append("</token>\n")
    facts = "".join(f"{escape(k)}: {escape(v)}\n" for k, v in document.details.listed().items())
    title = escape(document.details.title)
    return (
        f'{DECLARATION}<text id="{title}">\n<cora-header name="{title}"/>\n'
        f"<header>{facts}</header>\n<layoutinfo>\n{''.join(layout.written())}</layoutinfo>\n"
        f"{''.join(body)}</text>\n"
    )


def _groups(document: Document, units: Iterable[Unit]) -> Iterator[list[Entry]]:
    """Units with no space between them make one of CorA's tokens. A page mark stands alone."""
    group: list[Entry] = []
    after_mark = False
    for entry in entries(document, units):
        first = document.tokens[entry.start]
        is_mark = first.kind is Kind.PAGE_MARK
        if group and (first.before or is_mark or after_mark):
            yield group
            group = []
        group.append(entry)
        after_mark = is_mark
    if group:
        yield group


def _annotations(entry: Entry) -> str:
    if not entry.is_normalized:
        return "/>"
    form = escape(entry.form)
    said = f'><norm tag="{form}"/><norm_state tag="{entry.state}"/>'
    if entry.marks:
        said += f'<norm_marks tag="{mark_names(entry.marks)}"/>'
    if entry.editor:
        said += f'<norm_editor tag="{escape(entry.editor)}"/>'
    if entry.p is not None:
        said += f'<suggestions><norm tag="{form}" source="auto" score="{entry.p}"/></suggestions>'
    return f' checked="{"n" if entry.state in MACHINES else "y"}"{said}</mod>'


class _Ascii(dict[str, str]):
    def __missing__(self, word: str) -> str:
        self[word] = bare(word).encode("ascii", "ignore").decode()
        return self[word]
