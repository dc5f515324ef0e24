"""Frequency lists, and the glossary from modern words to their spellings."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from antikva.search import lexicon, paging
from antikva.search.corpus import Corpus
from antikva.search.lexicon import Array

PER = 10_000


class Row(NamedTuple):
    word: str
    times: int
    rate: float
    prints: int
    # The commonest first.
    spellings: list[tuple[str, int]]


def rate(times: int, words: int) -> float:
    return round(PER * times / words, 2) if words else 0.0


def original_in(spelling: str) -> str:
    """A word that the print wrote together with others is shown with them.

    >>> original_in("fwl\\tföl\\t0"), original_in("veſdel\\tvesd el\\t1")
    ('fwl', 'veſdel (vesd el)')
    """
    original, form, _number = spelling.split("\t")
    return f"{original} ({form})" if " " in form else original


def count_pairs(first: Array, second: Array) -> tuple[Array, Array, Array]:
    """Each pair that occurs, in order, and how often.

    >>> [each.tolist() for each in count_pairs(np.array([7, 2, 7]), np.array([1, 1, 1]))]
    [[2, 7], [1, 1], [1, 2]]
    """
    pairs, times = np.unique(first.astype(np.int64) << 32 | second, return_counts=True)
    return pairs >> 32, pairs & 0xFFFFFFFF, times


@dataclass
class FrequencyList:
    """Of the terms in a column at some places. A paginator slices it."""

    corpus: Corpus
    places: Array
    column: str
    alphabetical: bool
    with_spellings: bool = False

    @cached_property
    def terms(self) -> Array:
        return self.corpus[self.column][self.places]

    @cached_property
    def times(self) -> Array:
        """By term. A word with no lemma is not counted."""
        times = np.bincount(self.terms, minlength=1)
        times[0] = 0
        return times

    def __len__(self) -> int:
        return int(np.count_nonzero(self.times))

    def __getitem__(self, wanted: slice) -> list[Row]:
        ids = np.flatnonzero(self.times)
        keys: list[paging.Key] = [] if self.alphabetical else [lambda rows: -self.times[ids[rows]]]
        keys.append(lambda rows: lexicon.ranks(ids[rows]))
        shown = ids[paging.window(len(ids), keys, wanted)]
        is_shown = np.zeros(len(self.times), bool)
        is_shown[shown] = True
        places = self.places[is_shown[self.terms]]
        terms = self.corpus[self.column][places]
        prints = np.bincount(count_pairs(terms, self.corpus.print_numbers(places))[0])
        spellings = self._spellings(terms, places)
        words, size = lexicon.texts(shown), int(self.corpus.sizes.sum())
        counted = shown.tolist(), self.times[shown].tolist(), prints[shown].tolist()
        return [
            Row(words[term], times, rate(times, size), in_prints, spellings.get(term, []))
            for term, times, in_prints in zip(*counted, strict=True)
        ]

    def _spellings(self, terms: Array, places: Array) -> dict[int, list[tuple[str, int]]]:
        if not self.with_spellings:
            return {}
        pairs = count_pairs(terms, self.corpus["spelling"][places])
        texts = lexicon.texts(pairs[1])
        found: dict[int, Counter[str]] = defaultdict(Counter)
        for term, spelling, times in zip(*(each.tolist() for each in pairs), strict=True):
            found[term][original_in(texts[spelling])] += times
        return {
            term: sorted(counted.items(), key=lambda each: (-each[1], each[0]))
            for term, counted in found.items()
        }
