"""Count a model's statistics."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from normalizer.alignment.spellings import LONGEST_WORD
from normalizer.compiled.arrays import Array, sums
from normalizer.compiled.strings import Strings
from normalizer.compiled.tables import Table, combine, intern, totals
from normalizer.joins import count_gaps
from normalizer.knowledge import Layer
from normalizer.memory import Keyed, remember
from normalizer.outlines import outline_memory
from normalizer.ranking import windows
from normalizer.source import Source, StoredSource
from normalizer.statistics import Statistics
from normalizer.training import lexicon
from normalizer.training.corpus import Corpus
from normalizer.usage import TOTAL, Edges, Fact, key

_MOST_WORDS = 600_000
# A modern word or pair seen less often than this is likelier a misprint, and would fill the model.
_LEAST_MODERN_WORD = 2
_LEAST_MODERN_PAIR = 8
_SMALL_CORPUS = 500_000
_FLATTENING = 0.7


class Modern(NamedTuple):
    words: Strings
    counts: Array
    usage: Table


def count_modern(corpus: Corpus) -> Modern:
    is_large = len(corpus.words) > _SMALL_CORPUS
    counts = corpus.counts()
    rows = np.flatnonzero(counts >= (_LEAST_MODERN_WORD if is_large else 1))
    usage = count_usage(corpus, _LEAST_MODERN_PAIR if is_large else 1, far=False)
    return Modern(corpus.vocabulary.take(rows), counts[rows], usage)


def count_usage(corpus: Corpus, least_pair: int, far: bool) -> Table:
    edges = Edges.of(corpus.vocabulary)
    words, endings = edges.first[corpus.words], edges.first_ending[corpus.words]
    before_mark = np.roll(corpus.after_mark, -1)
    same_line = corpus.lines[:-1] == corpus.lines[1:]
    pairs = [combine(a[:-1], b[1:])[same_line] for a in (words, endings) for b in (words, endings)]
    initials, finals = edges.initial[corpus.words], edges.final[corpus.words]
    pairs += [combine(a[:-1], b[1:])[same_line] for a, b in ((words, initials), (finals, words))]
    if far:
        pairs += [
            key(Fact.TWO_APART, combine(a[:-2], b[2:]))
            for a, b in ((words, endings), (endings, words))
        ]
    pairs += [
        key(Fact.AFTER_MARK, words[corpus.after_mark]),
        key(Fact.BEFORE_MARK, words[before_mark]),
    ]
    return Table.of(
        totals(words),
        totals(endings),
        totals(initials),
        totals(finals),
        totals(key(Fact.CAPITAL_INSIDE, words[corpus.is_capital & ~corpus.opens_sentence])),
        totals(key(Fact.CAPITAL_OPENING, words[corpus.is_capital & corpus.opens_sentence])),
        (TOTAL, np.array([len(words)])),
        (key(Fact.BEFORE_MARK, TOTAL), np.array([before_mark.sum()])),
        *((keys, counts * (counts >= least_pair)) for keys, counts in map(totals, pairs)),
    )


@dataclass(frozen=True)
class Counting:
    """What stays the same, whichever part of the pairs is counted."""

    modern: Modern
    kept_variants: str
    cased: bool
    alignment: Table

    def statistics(self, prints: Sequence[Layer], normalized: Corpus) -> Statistics:
        keyed = [Keyed.of(layer, self.kept_variants) for layer in prints]
        remembered = remember(keyed, self.alignment, rounds=1)
        stored_source = self._source(normalized)
        source = Source(stored_source)
        memory, outlines = outline_memory(remembered.memory, source)
        everyone = np.ones(len(prints))
        gaps = count_gaps(keyed, remembered).ever_joined()
        return Statistics(
            len(prints),
            self.kept_variants,
            self.cased,
            stored_source,
            memory,
            outlines,
            memory.tally(everyone, source).without_flukes(),
            self.alignment,
            windows.count(*memory.evidence(everyone), least=2.5),
            Table.of(totals(*gaps.weighted(everyone)), totals(*gaps.by_layer())),
            count_usage(normalized, least_pair=1, far=True),
            self.modern.usage,
        )

    def _source(self, normalized: Corpus) -> StoredSource:
        """The normalized texts weigh as much as the modern ones, however much shorter they are."""
        old, new = normalized.counts(), self.modern.counts
        words = Strings.chain([normalized.vocabulary, self.modern.words])
        numbers, firsts = intern(words.hashes())
        counts = sums(np.concatenate([old, new]), numbers, len(firsts))
        scale = max(new.sum() / max(old.sum(), 1), 1)
        weights = sums(np.concatenate([old * scale, new]), numbers, len(firsts))
        weights[words.lengths[firsts] > LONGEST_WORD] = 0
        rows = np.argsort(-weights, kind="stable")[: min(np.count_nonzero(weights), _MOST_WORDS)]
        words = words.take(firsts[rows])
        weights = weights[rows].astype(np.float64) ** _FLATTENING
        return lexicon.estimate(words, counts[rows], weights, lexicon.alphabet_of(words))
