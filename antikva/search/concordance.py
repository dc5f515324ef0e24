"""Hits with the words around them, in both layers."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial, reduce
from operator import or_
from typing import NamedTuple

from django.db.models import Q

from antikva import bulk
from antikva.search import lexicon, paging
from antikva.search.corpus import Corpus, Part
from antikva.search.lexicon import Array
from antikva.texts.models import Reading, State

CONTEXT_WORDS = 7
# Of the context, for sorting.
WORDS_COMPARED = 5
# Tokens between two contexts that it is quicker to fetch than to leave out.
NEAR = 40
# Units of punctuation that a context may take in.
MOST_UNITS = 60


class Unit(NamedTuple):
    text_id: int
    start: int
    original: str
    form: str
    state: int
    token_id: int
    before: str
    page: str
    page_line: int
    line: int


class Line(NamedTuple):
    left: str
    hit: str
    right: str


class Hit(NamedTuple):
    part: Part
    unit: Unit
    printed: Line
    normalized: Line
    # Of its least checked unit.
    state: State


@dataclass
class Concordance:
    """A paginator slices it, and only that slice is sorted in full and fetched."""

    corpus: Corpus
    places: Array
    length: int
    order: str

    def __len__(self) -> int:
        return len(self.places)

    def __getitem__(self, wanted: slice) -> list[Hit]:
        distances = {
            "left": range(-1, -1 - WORDS_COMPARED, -1),
            "right": range(self.length, self.length + WORDS_COMPARED),
            "hit": range(self.length + WORDS_COMPARED),
        }
        # Ties, and the order by year, are as the corpus runs.
        keys = [partial(self._ranks, distance) for distance in distances.get(self.order, ())]
        places = self.places[paging.window(len(self), keys, wanted)]
        spans = list(self._spans(places))
        units = _units([(part.text.pk, edges[0], edges[-1]) for part, edges in spans])
        return [hit for part, edges in spans if (hit := _hit(part, edges, units[part.text.pk]))]

    def _ranks(self, distance: int, rows: Array) -> Array:
        return lexicon.ranks(self.corpus.terms_near(self.places[rows], distance))

    def _spans(self, places: Array) -> Iterator[tuple[Part, list[int]]]:
        """The tokens where the left context, the hit and the right context start and stop."""
        corpus, numbers = self.corpus, self.corpus.part_numbers(places)
        inside = places - corpus.edges[numbers]
        for number, at in zip(numbers.tolist(), inside.tolist(), strict=True):
            part, starts = corpus.parts[number], corpus.words[number]["start"]
            first, last = part.tokens or (0, part.text.token_count)
            after = at + self.length + CONTEXT_WORDS
            start, stop = int(starts[at]), int(starts[at + self.length - 1]) + 1
            first = int(starts[at - CONTEXT_WORDS]) if at >= CONTEXT_WORDS else first
            last = int(starts[after]) if after < len(starts) else last
            first, last = max(first, start - MOST_UNITS), min(last, stop + MOST_UNITS)
            yield part, [first, start, stop, max(last, stop)]


def _units(spans: Sequence[tuple[int, int, int]]) -> dict[int, dict[int, Unit]]:
    """By text and start."""
    merged: list[list[int]] = []
    for text_id, start, stop in sorted(spans):
        if merged and merged[-1][0] == text_id and start <= merged[-1][2] + NEAR:
            merged[-1][2] = max(stop, merged[-1][2])
        else:
            merged.append([text_id, start, stop])
    found: dict[int, dict[int, Unit]] = defaultdict(dict)
    fields = [*Unit._fields[:6], *(f"token__{name}" for name in Unit._fields[6:])]
    for batch in bulk.batches(merged, 100):
        within = (Q(text=pk, start__range=(start, stop - 1)) for pk, start, stop in batch)
        for row in Reading.objects.filter(reduce(or_, within)).values_list(*fields):
            found[row[0]][row[1]] = Unit._make(row)
    return found


def _hit(part: Part, edges: Sequence[int], units: dict[int, Unit]) -> Hit | None:
    """None if someone has joined the word to another in this very moment."""
    sides = [[units[at] for at in range(*edges[n : n + 2]) if at in units] for n in range(3)]
    if not sides[1]:
        return None
    printed = (
        "".join([f" {unit.original}" if unit.before else unit.original for unit in side])
        for side in sides
    )
    normalized = (
        "".join([f" {unit.form}" if unit.before and unit.form else unit.form for unit in side])
        for side in sides
    )
    spoken = [unit.state for unit in sides[1] if any(map(str.isalnum, unit.original + unit.form))]
    return Hit(part, sides[1][0], Line(*printed), Line(*normalized), State(min(spoken, default=0)))
