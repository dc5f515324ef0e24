"""Tables of originals, with or without their normalized forms: a word or a passage a row."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from operator import itemgetter

from normalizer.errors import InputError
from normalizer.formats import sheets
from normalizer.formats.document import Document, State, mark_names, marks_named
from normalizer.formats.entries import entries, places
from normalizer.formats.transcript import Gap, Span, Transcript, gap_of
from normalizer.letters import bare
from normalizer.tokens import Kind, Token
from normalizer.units import Unit

# The columns that are written, and the headers by which each is known, without accents.
COLUMNS = {
    "page": "page|oldal|oldalszam|lap|folio",
    "line": "line|sor",
    "original": "orig|originals?|eredeti|betuhu|regi|atirat|transcription|dipl|diplomatic"
    "|historical|source|forras|old",
    "normalized": "norm|reg|normali[sz]ed|normali[sz]ation|normalizalt|normalizalas|modern"
    "|moderni[sz]ed|mai|target|gold",
    "state": "state|status|allapot",
    "probability": "probability|valoszinuseg",
    "editor": "editor|szerkeszto",
    "marks": "marks|jelolesek",
    "token": "token",
    "spacing": "spacing",
}
# These name the originals only where no other header does.
_GENERAL = re.compile("words?|tokens?|form|text|szo|szoalak|szoveg")
_HEADERS = {
    column: re.compile(rf"({names})( (form|text|word|spelling|alak|szo|szoveg|atirat))?")
    for column, names in COLUMNS.items()
}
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
_HEADER_WITHIN = 20
_CLOSING, _OPENING, _FINAL = set(",.;:!?)]»”"), set("([„«"), set(".!?")
_NUMERIC = re.compile(r"[\d\s.,:/-]*")


def read(data: bytes) -> Document:
    rows = sheets.read_rows(data)
    first, columns = _header(rows) or _guess(rows)
    width = max(map(len, rows))
    wanted = ("original", "normalized", "state", "marks", "editor", "page", "line", "spacing")
    pick = itemgetter(*(columns.get(name, width) for name in wanted))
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
                ends_line = last[-1:] in _FINAL and "line" not in columns
                transcript.widen(Gap.LINE if ends_line else Gap.SPACE)
            start = transcript.add(original)
        last_page, last_line, last = page or last_page, line or last_line, original
        state = _STATES.get(said) or _STATES.get(bare(said).lower())
        if state is None:
            raise InputError("table_state", row=number, state=said[:40])
        if state is not State.PROPOSED and (form or said) and "normalized" in columns:
            about = state, marks_named(marks), editor
            transcript.spans.append(
                Span(start, transcript.length, form, *about, True, bool(spacing))
            )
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


def has_header(lines: Sequence[str]) -> bool:
    """Whether tab-separated lines are such a table, as Excel's “Unicode text” is."""
    found = _header([line.split("\t") for line in lines])
    return found is not None and len(found[1]) > 1


def _header(rows: list[list[str]]) -> tuple[int, dict[str, int]] | None:
    """The first row of data, and where each known column is."""
    for number, row in enumerate(rows[:_HEADER_WITHIN]):
        names = [" ".join(re.findall("[a-z]+", bare(cell[:40]).lower())) for cell in row]
        columns: dict[str, int] = {}
        for at, name in enumerate(names):
            for column, header in _HEADERS.items():
                if header.fullmatch(name):
                    columns.setdefault(column, at)
        general = [at for at, name in enumerate(names) if _GENERAL.fullmatch(name)]
        if general and ("normalized" in columns or not any(map(any, rows[:number]))):
            columns.setdefault("original", general[0])
        elif "normalized" in columns and columns["normalized"] and number == 0:
            columns.setdefault("original", columns["normalized"] - 1)
        if "original" in columns and _is_header(row, columns, rows[:number]):
            return number + 1, columns
    return None


def _is_header(row: list[str], columns: dict[str, int], above: list[list[str]]) -> bool:
    """*regi* and *szo* are words of the prints too: *regi, régi* is a pair, not a header."""
    filled = [cell for cell in row if cell]
    if len({bare(cell).lower() for cell in filled}) < len(filled):
        return False
    if len(set(columns.values())) > 1:
        return True
    titles = [other for other in above if any(other)]
    is_a_word = bare(row[columns["original"]]).lower() in ("regi", "szo")
    return not is_a_word and all(_is_title(title) for title in titles)


def _is_title(row: list[str]) -> bool:
    filled = [cell for cell in row if cell]
    return len(filled) == 1 and " " in filled[0]


def _guess(rows: list[list[str]]) -> tuple[int, dict[str, int]]:
    """With no header, the first column of text has the originals and the next their forms."""
    filled = [(number, row) for number, row in enumerate(rows) if any(row)]
    if not filled:
        raise InputError("empty")
    sample = [row for _, row in filled[:1000]]
    counts = Counter(at for row in sample for at, c in enumerate(row) if not _NUMERIC.fullmatch(c))
    paired = 2 * sum(sum(map(bool, row)) > 1 for row in sample) >= len(sample)
    by_word = 2 * sum(" " in cell for row in sample for cell in row[:1]) <= len(sample)
    first = 0
    for number, row in filled[: min(3, len(filled) - 1)]:
        words = " ".join(row).split()
        stands_apart = not any(rows[number + 1])
        is_lone = sum(map(bool, row)) == 1
        if not is_lone or not (
            (paired and (stands_apart or len(words) > 2 or (len(row) == 1 < len(words))))
            or (by_word and len(words) > 1 and (stands_apart or len(words) > 3))
        ):
            break
        first = number + 1
        counts.subtract(at for at, cell in enumerate(row) if cell)
    texts = sorted(+counts) or [0]
    if len(texts) > 2:
        raise InputError("table_columns", columns=len(texts))
    return first, dict(zip(("original", "normalized"), texts, strict=False))


def rows(document: Document, units: Iterable[Unit]) -> Iterator[Sequence[sheets.Cell]]:
    tokens, ids = document.tokens, document.token_ids()
    place = list(places(tokens))
    yield list(COLUMNS)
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
    return sheets.write_xlsx(rows(document, units))
