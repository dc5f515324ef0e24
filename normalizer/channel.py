"""The channel P(B|A): how a print spells each group of modern letters.

A probability depends on the modern letter before the group and on whether the group ends the word:
Heltai writes *k* as *c* at a word's end, and *v* as *u* after a letter. Counts come in layers, each
of which takes the layers under it as its prior.
"""

import sys
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, Self

import numpy as np

from normalizer.alignment.spellings import LETTER_BITS, Spellings, Steps, group_at, group_letters
from normalizer.compiled.arrays import Array, kernel, sums
from normalizer.compiled.strings import SPACE
from normalizer.compiled.tables import combine, find, intern
from normalizer.source import ALPHABET, EDGE, Source

CONTEXTS = 2 * ALPHABET
LEAST_P = 1e-7
# How many sightings of a group in one context weigh as much as what its other contexts predict.
_CONTEXT_STRENGTH = 12.0
_FLUKE = 1.8
# What the known prints never do in some context, another print may.
_LEAST_IN_CONTEXT = 0.05

Groups = tuple[int, int]


class Tally(NamedTuple):
    """How often each correspondence was `used`, and each modern group `seen`, in each context."""

    originals: Array
    moderns: Array
    used: Array
    groups: Array
    seen: Array

    @classmethod
    def of(cls, spellings: Spellings, weights: Array, source: Source) -> Self:
        steps = spellings.steps()
        numbers, firsts = intern(combine(steps.originals, steps.moderns))
        used = _by_context(numbers, len(firsts), contexts(steps, source), weights[steps.rows])
        letters, offsets = spellings.words
        groups, rows, where = _groups(letters, source.codes(letters), offsets)
        numbers, group_firsts = intern(combine(0, groups))
        seen = _by_context(numbers, len(group_firsts), where, weights[rows])
        return cls(steps.originals[firsts], steps.moderns[firsts], used, groups[group_firsts], seen)

    def keeping(self, kept: Array) -> Tally:
        return Tally(self.originals[kept], self.moderns[kept], self.used[kept], *self[3:])

    def without_flukes(self) -> Tally:
        """A long step that one pair alone took is likelier a misprint or a translated name."""
        is_long = (self.originals | self.moderns) >> LETTER_BITS > 0
        is_fluke = is_long & (self.used.sum(axis=1) < _FLUKE)
        return self._replace(used=np.where(is_fluke[:, None], self.used / 20, self.used))

    def within(self, letters: str) -> Tally:
        """Only the correspondences that a text of these letters can use."""
        allowed = [0, *map(ord, letters)]
        return self.keeping(np.isin(group_letters(self.originals), allowed).min(axis=1))

    def is_sound(self) -> bool:
        return (
            all(a.dtype == np.int64 and a.ndim == 1 for a in (*self[:2], self.groups))
            and self.used.shape == (len(self.originals), CONTEXTS) == (len(self.moderns), CONTEXTS)
            and self.seen.shape == (len(self.groups), CONTEXTS)
            and self.used.dtype == self.seen.dtype == np.float32
            and all((group_letters(a) <= sys.maxunicode).all() for a in self[:2])
        )


class Channel(NamedTuple):
    originals: Array
    moderns: Array
    counts: Array
    p: Array
    p_in_context: Array

    @classmethod
    def prior(cls, guesses: Mapping[Groups, float], tallies: Iterable[Tally]) -> Self:
        """A channel with room for all that the tallies have seen, and so far only guesses."""
        guessed = _columns(guesses)
        originals, moderns = np.concatenate([guessed, *(np.array(t[:2]) for t in tallies)], axis=1)
        firsts = intern(combine(originals, moderns))[1]
        p = np.full(len(firsts), LEAST_P, np.float32)
        p[: len(guesses)] = list(guesses.values())
        in_context = np.repeat(p[:, None], CONTEXTS, axis=1)
        return cls(originals[firsts], moderns[firsts], np.zeros_like(p), p, in_context)

    @classmethod
    def of(cls, tally: Tally) -> Channel:
        """The channel of one layer alone."""
        return cls.prior({}, [tally]).updated([(tally, 20)])

    def updated(self, layers: Sequence[tuple[Tally, float]]) -> Channel:
        """Add layers, each with the number of sightings that weigh as much as those under it."""
        counts, p, in_context = self.counts.copy(), self.p.copy(), self.p_in_context.copy()
        for tally, strength in layers:
            used = find(combine(tally.originals, tally.moderns), self.keys())
            seen = find(combine(0, tally.groups), combine(0, self.moderns))
            _update(counts, p, in_context, tally.used, used, tally.seen, seen, float(strength))
        return Channel(self.originals, self.moderns, counts, p, in_context)

    def at_least(self, floors: Mapping[Groups, float]) -> Channel:
        floor = np.zeros_like(self.p)
        floor[self.rows_of(floors)] = list(floors.values())
        in_context = np.maximum(self.p_in_context, floor[:, None])
        return self._replace(p=np.maximum(self.p, floor), p_in_context=in_context)

    def rows_of(self, correspondences: Iterable[Groups]) -> Array:
        return find(self.keys(), combine(*_columns(correspondences)))

    def keys(self) -> Array:
        return combine(self.originals, self.moderns)

    def take(self, rows: Array) -> Channel:
        return Channel(*(column[rows] for column in self))

    def step_p(self, steps: Steps, where: Array) -> Array:
        rows = find(self.keys(), combine(steps.originals, steps.moderns))
        p = np.maximum(self.p_in_context[rows, where], LEAST_P)
        return np.where(rows < 0, np.float32(LEAST_P), p)


def contexts(steps: Steps, source: Source) -> Array:
    return 2 * source.codes(steps.before).astype(np.int64) + steps.last


def _columns(correspondences: Iterable[Groups]) -> Array:
    return np.array(list(correspondences), np.int64).reshape(-1, 2).T


def _by_context(numbers: Array, size: int, where: Array, weights: Array) -> Array:
    return sums(weights, numbers * CONTEXTS + where, size * CONTEXTS).reshape(size, CONTEXTS)


@kernel
def _groups(letters: Array, codes: Array, offsets: Array) -> tuple[Array, Array, Array]:
    """Every group of up to three letters, the empty one included, with its word and context."""
    groups, rows, where = np.empty((3, 4 * len(letters) + 7 * len(offsets)), np.int64)
    found = 0
    for row in range(len(offsets) - 1):
        start, stop = offsets[row], offsets[row + 1]
        for i in range(start, stop + 1):
            before = np.int64(codes[i - 1]) if i > start else EDGE
            for length in range(min(3, stop - i) + 1):
                groups[found], rows[found] = group_at(letters, i, length), row
                where[found] = 2 * before + (i + length == stop)
                found += 1
        # A space is seen only inside a split word, but the print had a chance to drop each one.
        last = np.int64(codes[stop - 1])
        for length in range(min(2, stop - start) + 1):
            tail = group_at(letters, stop - length, length)
            before = np.int64(codes[stop - length - 1]) if stop - length > start else EDGE
            groups[found], rows[found] = tail | SPACE << LETTER_BITS * length, row
            where[found] = 2 * before
            found += 1
            if length:
                head = group_at(letters, start, length)
                groups[found], rows[found] = SPACE | head << LETTER_BITS, row
                where[found] = 2 * last + (stop - start == length)
                found += 1
    return groups[:found], rows[:found], where[:found]


@kernel
def _update(
    counts: Array,
    p: Array,
    in_context: Array,
    used: Array,
    used_rows: Array,
    seen: Array,
    seen_rows: Array,
    strength: float,
) -> None:
    """p = (used + strength * p) / (seen + strength); each context keeps its ratio as its prior."""
    unused = np.zeros(CONTEXTS, np.float32)
    for row in range(len(p)):
        if seen_rows[row] < 0:
            continue
        chances = seen[seen_rows[row]]
        uses = used[used_rows[row]] if used_rows[row] >= 0 else unused
        foreseen = strength * p[row]
        for context in range(CONTEXTS):
            foreseen += chances[context] * in_context[row, context]
        change = (uses.sum() + strength * p[row]) / foreseen
        for context in range(CONTEXTS):
            expected = _CONTEXT_STRENGTH * min(in_context[row, context] * change, 1.0)
            share = (uses[context] + expected) / (chances[context] + _CONTEXT_STRENGTH)
            in_context[row, context] = min(share, 1.0)
        counts[row] += uses.sum()
        p[row] = max((uses.sum() + strength * p[row]) / (chances.sum() + strength), 1e-12)
        for context in range(CONTEXTS):
            in_context[row, context] = max(in_context[row, context], _LEAST_IN_CONTEXT * p[row])
