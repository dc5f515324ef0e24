"""Every spelling of a modern word or letter: who wrote it so, where and when."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import NamedTuple, Self

import numpy as np

from antikva.catalogue.alphabet import sort_key
from antikva.search import correspondences, lexicon
from antikva.search.corpus import Corpus
from antikva.search.frequencies import count_pairs, original_in, rate
from antikva.search.indexing import expand
from antikva.search.lexicon import Array


class Variant(NamedTuple):
    spelling: str
    times: int
    rate: float
    prints: int
    years: str


class Group(NamedTuple):
    """A year, a printer or the like, with the empty name if it is unknown."""

    name: str
    words: int
    # By the variant's place among the `spellings`.
    times: Counter[int]


@dataclass
class Variants:
    corpus: Corpus
    # The commonest first.
    spellings: list[str]
    # Side by side: a spelling's number, a part of the corpus, and how often it stands there.
    numbers: Array
    parts: Array
    times: Array

    @classmethod
    def of_words(cls, corpus: Corpus, places: Array, length: int) -> Self:
        spelt = corpus["spelling"]
        ids = spelt[places].astype(np.int64)
        labels = _originals(ids)
        for offset in range(1, length):
            # The words of a split share one original.
            is_new = corpus["start"][places + offset] != corpus["start"][places + offset - 1]
            following = np.where(is_new, spelt[places + offset], 0)
            texts = _originals(following)
            pairs, ids = np.unique(ids << 32 | following, return_inverse=True)
            labels = {
                at: f"{labels[pair >> 32]} {texts[pair & 0xFFFFFFFF]}".strip()
                for at, pair in enumerate(pairs.tolist())
            }
        return cls._counted(corpus, places, ids, {pk: [label] for pk, label in labels.items()})

    @classmethod
    def of_letters(cls, corpus: Corpus, modern: str) -> Self:
        spellings = correspondences.spellings_of(corpus.project.pk, modern)
        places = np.flatnonzero(lexicon.among(corpus["spelling"], list(spellings)) & corpus.counts)
        return cls._counted(corpus, places, corpus["spelling"][places], spellings)

    @classmethod
    def _counted(
        cls, corpus: Corpus, places: Array, ids: Array, labels: dict[int, list[str]]
    ) -> Self:
        """Each place counts once for each label that its id has."""
        numbered: dict[str, int] = {}
        flat = chain.from_iterable(labels.values())
        numbers = np.array([numbered.setdefault(each, len(numbered)) for each in flat], np.int64)
        row_of = np.zeros(max(labels, default=0) + 1, np.int64)
        row_of[list(labels)] = np.arange(len(labels))
        rows, owners = expand(np.fromiter(map(len, labels.values()), np.int64), row_of[ids])
        numbers, parts, times = count_pairs(numbers[rows], corpus.part_numbers(places)[owners])
        totals = np.bincount(numbers, times, len(numbered)).tolist()
        found = sorted((-totals[n], label, n) for label, n in numbered.items() if totals[n])
        rank = np.zeros(len(numbered), np.int64)
        rank[[n for _, _, n in found]] = np.arange(len(found))
        return cls(corpus, [label for _, label, _ in found], rank[numbers], parts, times)

    @cached_property
    def total(self) -> int:
        return int(self.times.sum())

    def __len__(self) -> int:
        return len(self.spellings)

    def __getitem__(self, wanted: slice) -> list[Variant]:
        shown = range(len(self))[wanted]
        times: Counter[int] = Counter()
        entries = defaultdict(set)
        for number, part, n in self._rows(
            (self.numbers >= shown.start) & (self.numbers < shown.stop)
        ):
            times[number] += n
            entries[number].add(self.corpus.parts[part].entry)
        found, size = [], int(self.corpus.sizes.sum())
        for number in shown:
            years = sorted(filter(None, {entry.print.year for entry in entries[number]}))
            span = "–".join(dict.fromkeys(map(str, years[:1] + years[-1:])))
            n, prints = times[number], len(entries[number])
            found.append(Variant(self.spellings[number], n, rate(n, size), prints, span))
        return found

    def by(self, facet: str, most: int | None = None) -> list[Group]:
        """Spellings beyond the `most` commonest count as one, which comes after them."""
        names = [part.facet(facet) for part in self.corpus.parts]
        words: Counter[str] = Counter()
        for own, size in zip(names, self.corpus.sizes.tolist(), strict=True):
            words.update(dict.fromkeys(own, size))
        numbers = self.numbers if most is None else np.minimum(self.numbers, most)
        pairs, rows = np.unique(numbers << 32 | self.parts, return_inverse=True)
        times: dict[str, Counter[int]] = defaultdict(Counter)
        for pair, n in zip(pairs.tolist(), np.bincount(rows, self.times).tolist(), strict=True):
            for name in names[pair & 0xFFFFFFFF]:
                times[name][pair >> 32] += int(n)
        in_order = sorted(+words, key=lambda name: (not name, sort_key(name)))
        return [Group(name, words[name], times[name]) for name in in_order]

    def _rows(self, chosen: Array) -> Iterator[Sequence[int]]:
        columns = (each[chosen].tolist() for each in (self.numbers, self.parts, self.times))
        return zip(*columns, strict=True)


def _originals(spellings: Array) -> dict[int, str]:
    return {pk: text and original_in(text) for pk, text in lexicon.texts(spellings).items()}
