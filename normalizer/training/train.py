"""Train a model: count everything, and fit the networks on parts held out from the counts."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from random import Random

import numpy as np

from normalizer.alignment import passages
from normalizer.alignment.passages import Passage
from normalizer.compiled.arrays import Array, in_threads
from normalizer.compiled.tables import Table
from normalizer.errors import InputError
from normalizer.knowledge import Knowledge, Layer, Pair
from normalizer.memory import Keyed, remember
from normalizer.model import Model, Networks
from normalizer.statistics import Statistics
from normalizer.training import folds
from normalizer.training.corpus import Corpus
from normalizer.training.counting import Counting, count_modern
from normalizer.training.fitting import Shape, fit
from normalizer.training.rehearsals import Rehearsal, as_text, with_names
from normalizer.training.variants import meaningful_variants

FOLDS = 8
STEPS = FOLDS + 5
FORMS = Shape(64, 32, epochs=8, batch=256)
GAPS = Shape(64, 32, epochs=4, batch=512)
CONTEXT = Shape(64, 32, epochs=4, batch=512)
# Words of known prints, and of a print treated as new, in each fold's rehearsals.
_KNOWN_WORDS = 60_000
_NEW_WORDS = 10_000
_WORDS_A_LINE = 25
# Read with no adaptation, as a text of a few words has to be.
_SHORT_LINES = 15


def train(
    prints: Sequence[Sequence[Pair]],
    modern: Iterable[str] = (),
    words: bool = False,
    progress: Callable[[], object] = lambda: None,
) -> Model:
    """With `words`, each pair is one word in running order. `progress` is called `STEPS` times."""
    material = Material(prints, modern, words)
    progress()

    def rehearse(fold: int) -> list[Rehearsal]:
        found = list(material.rehearsals(fold))
        progress()
        return found

    # Counting a fold takes a gigabyte.
    rehearsals = list(chain.from_iterable(in_threads(rehearse, range(FOLDS), most=2)))
    networks = fit_networks(rehearsals, progress)
    del rehearsals
    statistics = material.statistics([np.ones(len(lines), bool) for lines in material.prints])
    progress()
    return Model(statistics, networks)


def fit_networks(rehearsals: Sequence[Rehearsal], progress: Callable[[], object]) -> Networks:
    forms = fit(in_threads(Rehearsal.form_examples, rehearsals), FORMS)
    progress()
    gaps = fit(in_threads(lambda each: each.gap_examples(forms), rehearsals), GAPS)
    progress()
    examples = in_threads(lambda each: each.context_examples(forms, gaps), rehearsals)
    context = fit(list(chain.from_iterable(examples)), CONTEXT)
    progress()
    return Networks(forms, gaps, context)


class Material:
    def __init__(
        self, prints: Sequence[Sequence[Pair]], modern: Iterable[str], words: bool
    ) -> None:
        self.joins = not words
        self.prints: list[list[Passage]] = []
        normalized: list[str] = []
        for pairs in prints:
            lines = passages.of_words(pairs, _WORDS_A_LINE) if words else passages.align(pairs)
            if any(run for line in lines for run in line.runs()):
                self.prints.append(lines)
                if not words:
                    normalized += [text for _, text in pairs]
        if not self.prints:
            raise InputError("no_pairs")
        self.runs = [[list(line.runs()) for line in lines] for lines in self.prints]
        if words:
            every_line = (line for lines in self.prints for line in lines)
            self.normalized = Corpus.of_tokens(
                [*(word for *_, form in line.units for word in form.split()), "\n"]
                for line in every_line
            )
        else:
            self.normalized = Corpus.of_lines(" ".join(text.split()) for text in normalized)
        self.folds = folds.deal(
            [[{form for *_, form in line.units} for line in lines] for lines in self.prints], FOLDS
        )
        whole = [Layer.count(run for line in runs for run in line) for runs in self.runs]
        kept = meaningful_variants(whole)
        modern_corpus = Corpus.of_lines(modern)
        self.names = modern_corpus.rare_names()
        self.counting = Counting(
            count_modern(modern_corpus),
            kept,
            bool(self.normalized.is_capital.any()),
            remember([Keyed.of(layer, kept) for layer in whole], Table.of(), rounds=4).alignment,
        )

    def layer(self, number: int, lines: Iterable[int]) -> Layer:
        return Layer.count(run for line in lines for run in self.runs[number][line])

    def statistics(self, counted: Sequence[Array]) -> Statistics:
        """`counted` says for each print which of its lines to count."""
        layers = [self.layer(number, np.flatnonzero(kept)) for number, kept in enumerate(counted)]
        normalized = self.normalized.keeping(np.concatenate(counted)[self.normalized.lines])
        return self.counting.statistics([layer for layer in layers if layer.units], normalized)

    def rehearsals(self, fold: int) -> Iterator[Rehearsal]:
        """One fold of every print is held out, and some prints whole, as if they were new."""
        random = Random(fold)
        numbers = range(len(self.prints))
        new = [number for number in numbers if len(numbers) > 2 and number % FOLDS == fold]
        counted = [(self.folds[number] != fold) & (number not in new) for number in numbers]
        if not any(self.runs[n][line] for n in numbers for line in np.flatnonzero(counted[n])):
            counted = [np.ones_like(kept) for kept in counted]
        statistics = self.statistics(counted)

        def rehearse(
            number: int, lines: Array, taught: int, weight: float, is_studied: bool = True
        ) -> Rehearsal:
            others = np.flatnonzero(self.folds[number] != fold)
            others = np.roll(others, random.randrange(len(others) + 1))
            knowledge = Knowledge(
                text=self.layer(number, self._first_words(number, others, taught))
            )
            in_pages = self.joins and random.random() < 0.4
            named = [with_names(self.prints[number][line], self.names, random) for line in lines]
            text = as_text(named, random if in_pages else None)
            return Rehearsal.of(text, statistics, knowledge, self.joins, weight, is_studied)

        known = [number for number in numbers if number not in new]
        known = random.sample(known, min(len(known), 2 * FOLDS))
        for number in known:
            lines = np.flatnonzero(self.folds[number] == fold)
            lines = np.roll(lines, random.randrange(len(lines) + 1))
            lines = self._first_words(number, lines, _KNOWN_WORDS // len(known))
            short = min(_SHORT_LINES, len(lines) // 5)
            yield rehearse(number, lines[short:], random.choice([0, 0, 0, 1000]), 1.0)
            yield rehearse(number, lines[:short], 0, 1.0, is_studied=False)
        for number in new[:2]:
            lines = self._first_words(
                number, np.flatnonzero(self.folds[number] == fold), _NEW_WORDS
            )
            yield rehearse(number, lines, 0, 1.5)
            for half, taught in zip(np.array_split(lines, 2), (500, 2500), strict=True):
                yield rehearse(number, half, taught, 1.5)

    def _first_words(self, number: int, lines: Array, words: int) -> Array:
        sizes = np.cumsum([len(self.prints[number][line].units) for line in lines])
        return lines[: np.searchsorted(sizes, words)]
