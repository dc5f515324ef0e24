"""Tables of originals, with or without their normalized forms: a word or a passage a row."""

from collections.abc import Iterable, Iterator, Sequence
from operator import itemgetter

from normalizer.errors import InputError
from normalizer.formats import columns, sheets
from normalizer.formats.document import Document, State, mark_names, marks_named
from normalizer.formats.entries import entries, places
from normalizer.formats.transcript import Gap, Span, Transcript, gap_of
from normalizer.letters import bare
from normalizer.tokens import Kind, Token
from normalizer.units import Unit

HEADER = (
    *("page", "line", "original", "normalized", "state"),
    *("probability", "editor", "marks", "token", "spacing"),
)
_STATES = {
    **dict.fromkeys(
        ["proposed", "undecided", "machine", "auto", "javasolt", "gepi"], State.PROPOSED
    ),
    **dict.fromkeys(["confirmed", "overridden", "imported", "checked", "manual"], State.IMPORTED),
    **dict.fromkeys(["ellenorzott", "jovahagyott", "kezi", ""], State.IMPORTED),
    "accepted": State.ACCEPTED,
}
_GAP_NAMES = [gap.name.lower() for gap in Gap]
_GAPS = dict(zip(_GAP_NAMES, Gap, strict=True))
_CLOSING, _OPENING, _FINAL = set(",.;:!?)]»”"), set("([„«"), set(".!?")


def read(data: bytes) -> Document:
    rows = sheets.read_rows(data)
    first, known = columns.find(rows)
    width = max(map(len, rows))
    wanted = ("original", "normalized", "state", "marks", "editor", "page", "line", "spacing")
    pick = itemgetter(*(known.get(name, width) for name in wanted))
    padding = [""] * (width + 1)
    cells = [pick(row + padding[len(row) :]) for row in rows[first:]]
    is_by_word = 2 * sum(" " in row[0] for row in cells) <= sum(bool(row[0]) for row in cells)

    transcript = Transcript()
    last_page = last_line = last = ""
    for number, (original, form, said, marks, editor, page, line, spacing) in enumerate(
        cells, first + 1
    ):
        if not original:
            if form:
                raise InputError("table_original", row=number)
            continue
        if spacing:
            start = _add_spaced(transcript, original, spacing)
        else:
            if page and page != last_page:
                transcript.widen(Gap.LINE)
                transcript.page(page)
                transcript.widen(Gap.LINE)
            if (line and line != last_line) or not is_by_word:
                transcript.widen(Gap.LINE)
            elif original not in _CLOSING and last not in _OPENING:
                ends_line = last[-1:] in _FINAL and "line" not in known
                transcript.widen(Gap.LINE if ends_line else Gap.SPACE)
            start = transcript.add(original)
        last_page, last_line, last = page or last_page, line or last_line, original
        state = _STATES.get(said) or _STATES.get(bare(said).lower())
        if state is None:
            raise InputError("table_state", row=number, state=said[:40])
        if state is not State.PROPOSED and "normalized" in known:
            is_unit = bool(spacing if form else said)
            about = state, marks_named(marks), editor
            transcript.spans.append(Span(start, transcript.length, form, *about, is_unit=is_unit))
    return transcript.document("table")


def _add_spaced(transcript: Transcript, original: str, spacing: str) -> int:
    """`spacing` names the gap before each of the unit's tokens, and the page marks among them."""
    if spacing in _GAPS:
        transcript.widen(_GAPS[spacing])
        return transcript.add(original)
    steps = [step.partition("[") for step in spacing.split("|")]
    count = sum(not bracket for _, bracket, _ in steps)
    words = original.split(" ", count - 1) if count else []
    starts = []
    for gap, bracket, label in steps:
        transcript.widen(_GAPS.get(gap, Gap.SPACE))
        if bracket:
            starts.append(transcript.page(label))
        elif words:
            starts.append(transcript.add(words.pop(0)))
    return starts[0]


def rows(document: Document, units: Iterable[Unit]) -> Iterator[Sequence[sheets.Cell]]:
    tokens, ids = document.tokens, document.token_ids()
    place = list(places(tokens))
    yield HEADER
    for start, stop, original, form, _, state, p, marks, editor in entries(document, units):
        first = tokens[start]
        if stop - start == 1 and first.kind is not Kind.PAGE_MARK:
            spacing = _GAP_NAMES[gap_of(first.before)]
        else:
            spacing = "|".join(map(_spacing, tokens[start:stop]))
        page, line = place[start]
        named = mark_names(marks)
        yield page, line, original, form, str(state), p, editor, named, ids[start], spacing


def _spacing(token: Token) -> str:
    return _GAP_NAMES[gap_of(token.before)] + token.text * (token.kind is Kind.PAGE_MARK)


def write_tsv(document: Document, units: Iterable[Unit]) -> bytes:
    return sheets.write_csv(rows(document, units), "\t")


def write_xlsx(document: Document, units: Iterable[Unit]) -> bytes:
    return sheets.write_xlsx(rows(document, units), document.details.listed())
