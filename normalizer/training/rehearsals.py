"""Texts that the counts have not seen, on which the networks learn how far to trust them."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Self

import numpy as np

from normalizer.adaptation import adapt_to
from normalizer.alignment.passages import Passage
from normalizer.alignment.spellings import LONGEST_WORD
from normalizer.compiled.arrays import Array, owners
from normalizer.compiled.strings import Strings
from normalizer.compiled.tables import combine, intern
from normalizer.knowledge import Knowledge
from normalizer.letters import bare, keys
from normalizer.pieces import Pieces
from normalizer.ranking import forms, gaps, spans
from normalizer.ranking.context import Context
from normalizer.ranking.network import Network
from normalizer.speller import Speller
from normalizer.statistics import Statistics
from normalizer.tokens import Kind, Token
from normalizer.training.fitting import Examples, choices

_VOWELS = "aeiouy"
_SHARE_OF_NAMES = 0.012


@dataclass
class Rehearsal:
    """For each piece: whether it opens a right unit, where that stops, and its word's hash."""

    speller: Speller
    pieces: Pieces
    opens: Array
    stop: Array
    word: Array
    weight: float

    @classmethod
    def of(
        cls,
        text: Passage,
        statistics: Statistics,
        knowledge: Knowledge,
        joins: bool,
        weight: float,
        is_studied: bool,
    ) -> Self:
        pieces = Pieces.of(text.tokens, statistics, joins=joins)
        studied = pieces if is_studied else Pieces.of([], statistics)
        speller = Speller(statistics, adapt_to(statistics, studied), knowledge)
        unit_at = np.full(len(text.tokens), -1)
        for number, (start, stop, _) in enumerate(text.units):
            unit_at[start:stop] = number
        unit = unit_at[pieces.start]
        words = np.append(Strings.of(keys(form for *_, form in text.units)).hashes(), 0)
        opens = (unit != np.roll(unit, 1)) | (unit < 0) | ~np.roll(pieces.may_join, 1)
        firsts = np.flatnonzero(opens)
        stops = np.repeat(
            np.append(firsts[1:], pieces.size)[: len(firsts)], np.diff(firsts, append=pieces.size)
        )
        return cls(speller, pieces, opens, stops, words[unit], weight)

    def form_examples(self) -> Examples:
        """Each distinct pair once, weighing more if it is common, but not in proportion."""
        first = np.flatnonzero(self.opens)
        printed = self.pieces.joined_forms(first, self.stop[first])
        numbers, distinct = intern(combine(printed.hashes(), self.word[first]))
        counts = np.bincount(numbers)
        fits = printed.lengths[distinct] <= LONGEST_WORD
        described = forms.describe(self.speller, printed.take(distinct[fits]))
        candidates = described.candidates
        is_right = candidates.hashes == self.word[first[distinct[fits]]][candidates.form]
        weights = self.weight * counts[fits] ** 0.7
        return choices(
            described.features,
            described.base,
            candidates.offsets,
            is_right,
            weights,
            forms.NONE_SCORE,
        )

    def gap_examples(self, form_network: Network) -> Examples:
        readings = forms.read(self.speller, form_network, self.pieces.forms)
        features = gaps.describe(self.speller, self.pieces, readings)
        is_joined = ~self.opens[np.flatnonzero(self.pieces.may_join) + 1]
        size = len(is_joined)
        base, weights = np.full(size, gaps.BASE_SCORE), np.full(size, self.weight)
        return choices(features, base, np.arange(size + 1), is_joined, weights, 0)

    def context_examples(self, form_network: Network, gap_network: Network) -> list[Examples]:
        options = spans.find(self.speller, self.pieces, form_network, gap_network)
        context = Context(self.speller, self.pieces, options)
        words = options.readings.words.hashes()
        all_spans = options.spans
        is_unit = self.opens[all_spans.first] & (self.stop[all_spans.first] == all_spans.stop)
        # Where the right join was not offered, its pieces are each "none of these".
        is_offered = np.isin(self.stop, all_spans.stop[is_unit])
        examples = []
        for chunk in self.pieces.chunks():
            described = context.describe(chunk)
            span = owners(described.lattice.offsets)
            first, stop = described.spans.first[span], described.spans.stop[span]
            right_extent = self.opens[first] & (self.stop[first] == stop)
            is_right = (
                right_extent & ~described.is_rest & (words[described.reading] == self.word[first])
            )
            is_found = np.bincount(span, is_right)[span] > 0
            stands_in = ~is_offered[first] & (stop - first == 1)
            is_right |= described.is_rest & ~is_found & (right_extent | stands_in)
            is_fixed, weights = np.zeros(len(span), bool), np.full(len(span), self.weight)
            examples.append(
                Examples(
                    described.lattice,
                    described.features,
                    described.base,
                    is_right,
                    is_fixed,
                    weights,
                )
            )
        return examples


def with_names(passage: Passage, names: Sequence[str], random: Random) -> Passage:
    """Some words give way to names that the lexicon lacks, and that stay as they are.

    The editors of a Bible put modern names for old ones. From them alone, the networks would never
    learn that an unknown word may be right as it stands, however like a common one it looks.
    """
    tokens, units = list(passage.tokens), list(passage.units)
    for number, (start, stop, _) in enumerate(units):
        if names and stop - start == 1 and random.random() < _SHARE_OF_NAMES:
            name = random.choice(names)
            printed = name.title() if random.random() < 0.8 else name
            tokens[start] = tokens[start]._replace(text=printed, kind=Kind.WORD)
            units[number] = start, stop, name
    return Passage(tokens, units)


def as_text(passages: Sequence[Passage], random: Random | None = None) -> Passage:
    """The passages one to a line or, given `random`, set in narrow lines that break words."""
    tokens: list[Token] = []
    units = []
    width, breaking, hyphens = 0, 0.0, 0.0
    if random:
        width, breaking, hyphens = random.randint(35, 70), random.random(), random.random()
    for passage in passages:
        places, column = [], 0
        for token in passage.tokens:
            places.append(len(tokens))
            if not column:
                token = token._replace(before="\n\n" if random else "\n")
            column += len(token.text) + 1
            if random and column > width and token.kind is Kind.WORD:
                column = len(token.text)
                cuts = _syllable_starts(token.text)
                if cuts and random.random() < breaking:
                    cut = random.choice(cuts)
                    tokens.append(
                        token._replace(text=token.text[:cut] + "-" * (random.random() < hyphens))
                    )
                    token = token._replace(text=token.text[cut:])
                token = token._replace(before="\n")
            tokens.append(token)
        places.append(len(tokens))
        units += [(places[start], places[stop], form) for start, stop, form in passage.units]
    return Passage(tokens, units)


def _syllable_starts(word: str) -> list[int]:
    plain = [bare(letter.lower()) for letter in word]
    return [
        i
        for i in range(1, len(word) - 1)
        if plain[i].isalpha()
        and plain[i] not in _VOWELS
        and plain[i + 1]
        and plain[i + 1] in _VOWELS
        and any(letter and letter in _VOWELS for letter in plain[:i])
    ]
