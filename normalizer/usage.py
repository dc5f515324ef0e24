"""How words are used in a corpus: how often, beside which words, and with what capitals."""

from enum import IntEnum
from typing import NamedTuple, Self

import numpy as np

from normalizer.compiled.arrays import Array, kernel
from normalizer.compiled.strings import SPACE, Strings, hash_slices
from normalizer.compiled.tables import combine

_ENDING = 2


class Fact(IntEnum):
    """Combined with a word's hash, each gives the key of a count in a usage table."""

    ENDING = 1
    BEFORE_MARK = 2
    AFTER_MARK = 3
    CAPITAL_INSIDE = 4
    CAPITAL_OPENING = 5
    TWO_APART = 6
    TOTAL = 7
    INITIAL = 8
    FINAL = 9


class Edges(NamedTuple):
    """Hashes of the first and the last word of each form, and of their last letters.

    Endings carry the grammar: *monda* or *mondá* depends on what is said, whatever the verb.
    Single letters carry the sound: *a* or *az* depends on the next word's `initial`.
    """

    first: Array
    first_ending: Array
    last: Array
    last_ending: Array
    initial: Array
    final: Array

    @classmethod
    def of(cls, forms: Strings) -> Self:
        starts, stops = forms.offsets[:-1], forms.offsets[1:]
        first_stops, last_starts = _inner_spaces(*forms)
        hashes = []
        for start, stop in (starts, first_stops), (last_starts, stops):
            ending = hash_slices(forms.letters, np.maximum(start, stop - _ENDING), stop)
            hashes += [hash_slices(forms.letters, start, stop), key(Fact.ENDING, ending)]
        initial = hash_slices(forms.letters, starts, np.minimum(starts + 1, stops))
        final = hash_slices(forms.letters, np.maximum(stops - 1, starts), stops)
        return cls._make([*hashes, key(Fact.INITIAL, initial), key(Fact.FINAL, final)])

    def take(self, rows: Array) -> Edges:
        return Edges(*(column[rows] for column in self))


def key(fact: Fact, words: Array) -> Array:
    return combine(int(fact), words)


TOTAL = key(Fact.TOTAL, np.zeros(1, np.int64))


@kernel
def _inner_spaces(letters: Array, offsets: Array) -> tuple[Array, Array]:
    first_stops, last_starts = offsets[1:].copy(), offsets[:-1].copy()
    for row in range(len(offsets) - 1):
        for i in range(offsets[row], offsets[row + 1]):
            if letters[i] == SPACE:
                first_stops[row], last_starts[row] = min(first_stops[row], i), i + 1
    return first_stops, last_starts
