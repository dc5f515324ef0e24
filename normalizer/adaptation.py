"""Work out a text's spelling from the text alone.

First, which known prints it resembles. Then its own channel, by expectation maximization: read its
words under the channel so far, count the correspondences of the likely readings, and start again.
A habit that no known print has, such as *ij* for *i*, wins if it turns many forms into real words.
"""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple, Self

import numpy as np

from normalizer import storage
from normalizer.alignment.spellings import Spellings
from normalizer.channel import Channel, Tally
from normalizer.compiled.arrays import THREADS, Array, in_threads, log_softmax, sums
from normalizer.compiled.strings import Strings
from normalizer.compiled.tables import Table, combine, intern, totals
from normalizer.pieces import Pieces
from normalizer.search import Beam, Search
from normalizer.statistics import Statistics
from normalizer.tokens import Token

if TYPE_CHECKING:
    from normalizer.model import Model

# How many sightings in a layer weigh as much as all the layers under it.
GENERAL_STRENGTH = 20.0
KNOWN_STRENGTH = 60.0
GUESSED_STRENGTH = 10.0

SAMPLE = 2500
ROUNDS = 5
WILD_ROUNDS = 2
BEAM = Beam(width=8, margin=9.0, results=4)
_COMMON_GROUP = 0.01
_SUPPORT = 1.0
_LEAST_LIKENESS = 0.1


class Adaptation(NamedTuple):
    # The share of the text that each training print explains; the rest is like none of them.
    mixture: Array
    guessed: Tally
    letters: str
    # How often each form, and each two neighbouring forms, occur in the text.
    forms: Table
    size: int
    # Of the line ends between two words: how many are hyphenated, and how many have no mark.
    hyphenated: float
    running: float

    def to_bytes(self) -> bytes:
        return storage.dumps(self)

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        return storage.loads(cls, data)


def adapt(model: "Model", tokens: Sequence[Token], joins: bool = True) -> Adaptation:
    return adapt_to(model.statistics, Pieces.of(tokens, model.statistics, joins=joins))


def adapt_to(statistics: Statistics, pieces: Pieces) -> Adaptation:
    counts = np.bincount(pieces.form, minlength=pieces.forms.size)
    hashes = pieces.forms.hashes()
    mixture = _mixture(statistics, hashes, counts)
    letters = "".join(map(chr, np.unique(pieces.forms.letters)))
    # Common forms are likelier to be drawn, and the draw depends on nothing but the text.
    sample = np.argsort(((hashes & 0xFFFFF) + 1) / counts, kind="stable")[:SAMPLE]
    guessed = _guess(statistics, mixture, letters, pieces.forms.take(sample), counts[sample])
    running = hashes[pieces.form]
    neighbours = combine(running[:-1], running[1:])[~pieces.before_mark[:-1]]
    hyphenated = int((pieces.stop - pieces.start > 1).sum())
    line_ends = hyphenated + int(pieces.before_line.sum()) + 2
    return Adaptation(
        mixture,
        guessed,
        letters,
        Table.of((hashes, counts), totals(neighbours)),
        pieces.size,
        hyphenated / line_ends,
        int((pieces.before_line & ~pieces.before_mark).sum()) / line_ends,
    )


def _mixture(statistics: Statistics, forms: Array, counts: Array) -> Array:
    memory, prints = statistics.memory, statistics.prints
    places, rows = statistics.recall.rows(forms)
    sizes = sums(memory.counts, memory.layers, prints)
    shares = memory.counts[rows] / sizes[memory.layers[rows]]
    p = sums(shares, places * prints + memory.layers[rows], len(forms) * prints).reshape(-1, prints)
    known = p.any(axis=1)
    weights = np.sqrt(counts[known])
    anyone = p[known].mean(axis=1, keepdims=True)
    p = np.hstack([0.9 * p[known] + 0.1 * anyone, anyone])
    mixture = np.full(prints + 1, 1 / (prints + 1))
    for _ in range(20):
        explained = p * mixture
        mixture = (explained * (weights / explained.sum(axis=1))[:, None]).sum(axis=0) + 1e-9
        mixture[-1] += 5
        mixture /= mixture.sum()
    return np.where(mixture > _LEAST_LIKENESS, mixture, 0)[:-1].astype(np.float32)


def known_tally(statistics: Statistics, mixture: Array) -> Tally:
    return Tally.count(*statistics.memory.evidence(mixture), statistics.source)


def _guess(
    statistics: Statistics, mixture: Array, letters: str, forms: Strings, counts: Array
) -> Tally:
    source, general = statistics.source, statistics.general.within(letters)
    base = [(general, GENERAL_STRENGTH), (known_tally(statistics, mixture), KNOWN_STRENGTH)]
    guesses = statistics.guesses.for_letters(letters)
    wild = statistics.guesses.wild(_common_groups(forms))
    prior = Channel.prior(wild | guesses, [general]).updated(base)
    channel = prior = prior.at_least(wild)
    parts = np.array_split(np.arange(forms.size), THREADS)
    for round_number in range(ROUNDS):
        search = Search(channel, source, Table.of())
        found = in_threads(lambda part: search.run(forms.take(part), BEAM), parts)  # noqa: B023
        rows = np.concatenate([part[each.rows] for part, each in zip(parts, found, strict=True)])
        p = np.exp(log_softmax(np.concatenate([each.log_p for each in found]), rows, forms.size))
        likely = np.flatnonzero(p > 0.02)
        spellings = Spellings.chain([each.spellings for each in found]).take(likely)
        guessed = Tally.count(spellings, (p * np.sqrt(counts[rows]))[likely], source)
        guessed = _without_lone_uses(guessed, spellings, p[likely])
        if round_number + 1 == WILD_ROUNDS:
            prior = Channel.prior(guesses, [general, guessed]).updated(base)
        channel = prior.updated([(guessed, GUESSED_STRENGTH)])
    return guessed


def _common_groups(forms: Strings) -> list[str]:
    seen = Counter(
        form[i : i + length]
        for form in forms.to_list()
        for length in (1, 2)
        for i in range(len(form) + 1 - length)
    )
    least = 4 + _COMMON_GROUP * forms.size
    return sorted(group for group, n in seen.items() if n >= (least if group[1:] else 4))


def _without_lone_uses(tally: Tally, spellings: Spellings, p: Array) -> Tally:
    """A form must not vouch for its own reading, so one form's worth is taken off each count."""
    steps = spellings.steps()
    numbers, firsts = intern(combine(steps.originals, steps.moderns))
    support = sums(p[steps.rows], numbers, len(firsts))
    kept = np.maximum(1 - _SUPPORT / support, 0)
    return tally._replace(used=tally.used * kept[:, None]).keeping(kept > 0)
