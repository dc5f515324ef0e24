"""Where a table's data starts, and which column holds what, with a header or without one."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from rapidfuzz.distance import Indel

from normalizer.errors import InputError
from normalizer.letters import bare

Row = list[str]

# A header may hold one of these among other words, as in “Normalizált alak”. Accents don't count.
_LAYERS = {
    "normalized": r"norm|normali[sz]\w*|modern|moderni[sz]\w*|regulari[sz]\w*",
    "original": r"orig|original\w*|eredeti|betuhu|atirat|transcription|dipl|diplomatic|historical",
}
# These are everyday words, some of them the prints' own, and prove less.
_HINTS = {
    "normalized": "mai|uj|javitott|reg|target|tgt|gold|new|after|output|corrected",
    "original": "regi|forras|source|src|old|before|input|words?|tokens?|form|text|szo(alak|veg)?",
}
# These must be the whole header.
_OTHERS = {
    "page": "page|oldal|oldalszam|lap|folio",
    "line": "line|sor",
    "state": "state|status|allapot",
    "editor": "editor|szerkeszto",
    "marks": "marks|jelolesek",
    "spacing": "spacing",
}
_PRINTS_WORDS = ("regi", "szo", "forras")
_HEADER_WITHIN, _TITLE_WITHIN, _SAMPLED_ROWS, _LONGEST_HEADER = 20, 6, 1000, 4
# Originals and their forms share about 0.8 of their letters; words and tags or places under 0.2.
_ALIKE = 0.35
_NUMERIC = re.compile(r"[\d\s.,:/-]*")


class Columns(NamedTuple):
    first_row: int
    places: dict[str, int]


def find(rows: Sequence[Row]) -> Columns:
    return _by_header(rows) or _by_content(rows)


def has_header(rows: Sequence[Row]) -> bool:
    found = _by_header(rows)
    return found is not None and len(found.places) > 1


def _by_header(rows: Sequence[Row]) -> Columns | None:
    """A row that names both layers comes before one that names only the originals."""
    named = [(number, _named(row)) for number, row in enumerate(rows[:_HEADER_WITHIN])]
    named = [(number, places) for number, places in named if "original" in places]
    for number, places in sorted(named, key=lambda each: "normalized" not in each[1]):
        header = _folded(rows[number][places["original"]])
        is_under_titles = all(_is_title(row) for row in rows[:number] if any(row))
        is_plain = " " not in header.removesuffix(" alak") or _says(header, _LAYERS)
        if len(places) > 1 or (is_under_titles and is_plain and header not in _PRINTS_WORDS):
            return Columns(number + 1, places)
    return None


def _named(row: Row) -> dict[str, int]:
    names = [_folded(cell) for cell in row]
    said = [name for name in names if name]
    # *regi, régi* is a pair, not a header.
    if len(set(said)) < len(said):
        return {}
    places: dict[str, int] = {}
    for at, name in enumerate(names):
        for column, pattern in _OTHERS.items():
            if re.fullmatch(pattern, name):
                places.setdefault(column, at)
    for patterns in _LAYERS, _HINTS:
        for at, name in enumerate(names):
            if at not in places.values() and (layer := _says(name, patterns)):
                places.setdefault(layer, at)
    if (at := places.get("normalized", 0)) and names[at - 1] and _says(names[at], _LAYERS):
        places.setdefault("original", at - 1)
    return places


def _says(name: str, patterns: dict[str, str]) -> str:
    words = name.split()
    found = (
        layer
        for layer, pattern in patterns.items()
        if len(words) <= _LONGEST_HEADER and any(re.fullmatch(pattern, word) for word in words)
    )
    return next(found, "")


def _folded(cell: str) -> str:
    return " ".join(re.findall("[a-z]+", bare(cell[:80]).lower()))


def _is_title(row: Row) -> bool:
    return sum(map(bool, row)) == 1 and " " in "".join(row)


def _by_content(rows: Sequence[Row]) -> Columns:
    """The layers are two neighbouring columns that are spelt alike, or one column has all text."""
    filled = [number for number, row in enumerate(rows) if any(row)][:_SAMPLED_ROWS]
    if not filled:
        raise InputError("empty")
    sample = [dict(enumerate(rows[number])) for number in filled]
    counts = Counter(at for row in sample for at, c in row.items() if not _NUMERIC.fullmatch(c))
    for old, new in pairwise(sorted(counts)):
        scores = [_likeness(row[old], row[new]) for row in sample if row.get(old) and row.get(new)]
        if sum(scores) > _ALIKE * len(scores):
            pairs = [_likeness(row.get(old, ""), row.get(new, "")) > 0 for row in sample]
            first = _after_titles(rows, filled, pairs)
            return Columns(first, {"original": old, "normalized": new})
    first = _after_titles(rows, filled, [False] * len(filled))
    texts = {at for row in rows[first:] for at, c in enumerate(row) if not _NUMERIC.fullmatch(c)}
    if len(texts) > 1:
        raise InputError("table_columns", columns=len(texts))
    return Columns(first, {"original": min(texts, default=0)})


def _likeness(original: str, form: str) -> float:
    if not (original and form):
        return 0
    # Even *w* and *ő* are more of a pair than a lone cell is.
    return max(Indel.normalized_similarity(_folded(original), _folded(form)), 0.01)


def _after_titles(rows: Sequence[Row], filled: list[int], pairs: list[bool]) -> int:
    """The first row of data. `pairs` says which of the `filled` rows have both layers."""
    sizes = [len(" ".join(c for c in rows[n] if not _NUMERIC.fullmatch(c)).split()) for n in filled]
    is_by_word = 2 * sum(size > 1 for size in sizes) <= len(sizes)
    first = 0
    for at, number in enumerate(filled[: min(_TITLE_WITHIN, len(filled) - 1)]):
        if pairs[at]:
            break
        stands_apart = not any(rows[number + 1])
        if 2 * sum(pairs) >= len(pairs):
            is_title = stands_apart or sizes[at] > 2 or all(pairs[at + 1 :])
        else:
            has_number = any(map(str.isdigit, "".join(rows[number])))
            is_title = is_by_word and sizes[at] > (1 if stands_apart or has_number else 3)
        if is_title:
            first = number + 1
    return first
