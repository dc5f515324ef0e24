"""Estimate the source model's automaton from a list of words."""

from typing import NamedTuple

import numpy as np

from normalizer.compiled.arrays import Array, owners
from normalizer.compiled.strings import SPACE, Strings
from normalizer.compiled.tables import combine, intern
from normalizer.source import (
    ALPHABET,
    COST_UNIT,
    EDGE,
    FIRST_CHILD,
    LETTERS_ALONE,
    ROOT,
    StoredSource,
    letter_codes,
)

ORDER = 7
_DISCOUNT = 0.85
_PRUNED_FROM_LENGTH = 5
# The chance to leave the lexicon is this times a node's children over the words read through it.
_NOVELTY = 0.6


class _Level(NamedTuple):
    """The nodes of one depth. A parent's or link's number counts through all levels."""

    parents: Array
    letters: Array
    links: Array
    p: Array


def alphabet_of(words: Strings) -> Array:
    """The space, a stand-in for rare letters, and the commonest letters."""
    letters, counts = np.unique(words.letters[words.letters > SPACE], return_counts=True)
    common = letters[np.argsort(-counts, kind="stable")][: ALPHABET - 2]
    return np.array([SPACE, 0, *common], np.int32)


def estimate(words: Strings, counts: Array, weights: Array, alphabet: Array) -> StoredSource:
    """`weights` share out the lexicon's probability; `counts` say what to keep for new words."""
    offsets = words.offsets + np.arange(words.size + 1)
    codes = np.full(offsets[-1], EDGE, np.int64)
    codes[np.arange(len(words.letters)) + owners(words.offsets)] = letter_codes(alphabet).take(
        words.letters, mode="clip"
    )
    builder = _Builder(codes, offsets)
    builder.add_ngrams(len(alphabet))
    builder.add_lexicon(counts, weights)
    return builder.finish(alphabet)


class _Builder:
    """`codes` are the words' letters, each word closed by an EDGE."""

    def __init__(self, codes: Array, offsets: Array) -> None:
        self.codes, self.offsets = codes, offsets
        self.levels: list[_Level] = []
        self.size = self.word_start = 0
        most = (ORDER + 1) * len(codes) + FIRST_CHILD + 1
        self.backoff = np.ones(most, np.float32)
        self.p = np.ones(most, np.float32)
        # For each place in `codes`, the longest n-gram that ends there.
        self.longest = np.zeros(len(codes), np.int64)

    def add_ngrams(self, alphabet_size: int) -> None:
        """Interpolated Kneser-Ney over distinct words, as new words resemble rare ones."""
        depth = np.arange(len(self.codes)) - np.repeat(self.offsets[:-1], np.diff(self.offsets))
        places = np.arange(len(self.codes))
        parents = np.full(len(places), ROOT)
        self._add_root(ROOT)
        self._add_root(ROOT)
        self.p[ROOT] = 1 / alphabet_size
        for length in range(1, ORDER + 1):
            keys, firsts, members = _distinct(parents * ALPHABET + self.codes[places])
            seen = np.bincount(members)
            # A shorter n-gram counts the different letters that it was seen after.
            if length < ORDER:
                earlier = np.where(depth[places] >= length - 1, self.codes[places - length], -1)
                contexts = _distinct((members * ALPHABET + earlier)[earlier >= 0])[0] // ALPHABET
                counts = np.where(depth[places[firsts]] >= length - 1, 0, seen)
                counts = counts + np.bincount(contexts, minlength=len(keys))
            else:
                counts = seen
            kept = seen >= (2 if length >= _PRUNED_FROM_LENGTH else 1)
            parent, links = keys // ALPHABET, self.longest[places[firsts]]
            total = np.bincount(parent, counts)[parent]
            own = np.where(kept, (counts - _DISCOUNT) / total, 0)
            self.backoff[parent] = 1 - np.bincount(parent, own)[parent]
            numbers = np.full(len(keys), -1)
            numbers[kept] = self._add(parent[kept], keys[kept] % ALPHABET, links[kept], own[kept])

            places, nodes = places[kept[members]], numbers[members][kept[members]]
            self.longest[places] = nodes
            goes_on = self.codes[places] != EDGE
            places, parents = places[goes_on] + 1, nodes[goes_on]
            if length == 1:
                places = np.concatenate([self.offsets[:-1], places])
                parents = np.concatenate([np.full(len(self.offsets) - 1, LETTERS_ALONE), parents])

    def add_lexicon(self, counts: Array, weights: Array) -> None:
        self.word_start = self.size
        self._add_root(LETTERS_ALONE)
        words = np.arange(len(counts))
        places, parents = self.offsets[:-1], np.full(len(counts), self.word_start)
        while len(words):
            keys, firsts, members = _distinct(parents * ALPHABET + self.codes[places])
            parent = keys // ALPHABET
            family = np.cumsum(np.diff(parent, prepend=parent[0]) > 0)
            weight, count = (
                np.bincount(members, weights[words]),
                np.bincount(members, counts[words]),
            )
            leaving = (_NOVELTY * np.bincount(family) / np.bincount(family, count))[family]
            self.backoff[parent] = leaving
            own = (1 - leaving) * weight / np.bincount(family, weight)[family]
            nodes = self._add(parent, keys % ALPHABET, self.longest[places[firsts]], own)[members]
            goes_on = self.codes[places] != EDGE
            words, places, parents = words[goes_on], places[goes_on] + 1, nodes[goes_on]

    def _add_root(self, link: int) -> None:
        self.levels.append(_Level(*(np.array([value]) for value in (-1, EDGE, link, 1.0))))
        self.size += 1

    def _add(self, parents: Array, letters: Array, links: Array, own: Array) -> Array:
        numbers = self.size + np.arange(len(parents))
        self.p[numbers] = own + self.backoff[parents] * self.p[links]
        self.levels.append(_Level(parents, letters, links, self.p[numbers]))
        self.size += len(parents)
        return numbers

    def finish(self, alphabet: Array) -> StoredSource:
        parents, letters, links, p = map(np.concatenate, zip(*self.levels, strict=True))
        return StoredSource(
            alphabet,
            letters.astype(np.uint8),
            np.bincount(parents[parents >= 0], minlength=self.size).astype(np.uint8),
            links.astype(np.uint32),
            _costs(p),
            _costs(self.backoff[: self.size]),
            self.word_start,
        )


def _distinct(keys: Array) -> tuple[Array, Array, Array]:
    """As `np.unique` with its index and inverse, but only the distinct keys are sorted."""
    numbers, firsts = intern(combine(0, keys))
    order = np.argsort(keys[firsts])
    rank = np.empty_like(order)
    rank[order] = np.arange(len(order))
    return keys[firsts[order]], firsts[order], rank[numbers]


def _costs(p: Array) -> Array:
    return np.rint(-np.log(np.maximum(p, 1e-12)) / COST_UNIT).clip(0, 255).astype(np.uint8)
