"""Work out a text's spelling from the text alone.

First, which known prints it resembles. Then its own channel, by expectation maximization: read its
words under the channel so far, count the correspondences of the likely readings, and start again.
A habit that no known print has, such as *ij* for *i*, wins if it turns many forms into real words.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from normalizer import storage
from normalizer.alignment.spellings import Spellings
from normalizer.channel import Channel, Tally
from normalizer.compiled.arrays import Array, batches, in_threads, log_softmax, sums
from normalizer.compiled.strings import Strings
from normalizer.compiled.tables import Table, combine, find, intern, totals
from normalizer.pieces import Pieces
from normalizer.search import Beam, Search
from normalizer.source import Source
from normalizer.statistics import Statistics
from normalizer.tokens import Token
lazy from normalizer.model import Model

# How many sightings in a layer weigh as much as all the layers under it.
GENERAL_STRENGTH = 40.0
KNOWN_STRENGTH = 250.0
GUESSED_STRENGTH = 200.0
_WILD_STRENGTH = 30.0

_SAMPLE = 2500
_WILD_SAMPLE = 800
_WILD_ROUNDS = 2
_SHORT = 30
_BEAM = Beam(width=8, margin=9.0, results=4)
_COMMON_GROUP = 0.02
_SUPPORT = 0.6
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

    @property
    def is_short(self) -> bool:
        """Too short to show its habits."""
        return self.size < _SHORT

    def to_bytes(self) -> bytes:
        return storage.dumps(self)

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        return storage.loads(cls, data)


def adapt(model: Model, tokens: Sequence[Token], joins: bool = True) -> Adaptation:
    return adapt_to(model.statistics, Pieces.of(tokens, model.statistics, joins=joins))


def adapt_to(statistics: Statistics, pieces: Pieces) -> Adaptation:
    counts = np.bincount(pieces.form, minlength=pieces.forms.size)
    hashes = pieces.forms.hashes()
    mixture = _mixture(statistics, hashes, counts)
    letters = "".join(map(chr, np.unique(pieces.forms.letters)))
    # Common forms are likelier to be drawn, and the draw depends on nothing but the text.
    sample = np.argsort(((hashes & 0xFFFFF) + 1) / counts, kind="stable")[:_SAMPLE]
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


def known_layers(statistics: Statistics, mixture: Array) -> list[tuple[Tally, float]]:
    """The prints that the text resembles, the most alike on top."""
    alike = [number for number in np.argsort(mixture).tolist() if mixture[number]]
    return [(statistics.print_tally(n), KNOWN_STRENGTH / float(mixture[n]) ** 2) for n in alike]


def _guess(
    statistics: Statistics, mixture: Array, letters: str, forms: Strings, counts: Array
) -> Tally:
    """Wild rounds on a few forms find the text's habits; tame rounds on more then measure them."""
    source, general = statistics.source, statistics.general.within(letters)
    base = [(general, GENERAL_STRENGTH), *known_layers(statistics, mixture)]
    guesses = statistics.guesses.for_letters(letters)
    few = forms.take(np.arange(min(forms.size, _WILD_SAMPLE)))
    wild = statistics.guesses.wild(_common_groups(few))
    floors = statistics.guesses.floors(letters)
    channel = prior = (
        Channel.prior(wild | floors | guesses, [general]).updated(base).at_least(wild | floors)
    )
    for _ in range(_WILD_ROUNDS):
        guessed = _expect(channel, source, few, counts)
        channel = prior.updated([(guessed, _WILD_STRENGTH)])
    guessed = _habits(guessed)
    prior = Channel.prior(floors | guesses, [general, guessed]).updated(base).at_least(floors)
    for strength in _WILD_STRENGTH, GUESSED_STRENGTH:
        guessed = _expect(prior.updated([(guessed, strength)]), source, forms, counts)
    return guessed


def _expect(channel: Channel, source: Source, forms: Strings, counts: Array) -> Tally:
    search = Search(channel, source, Table.of())
    parts = batches(forms.size)
    found = in_threads(lambda part: search.run(forms.take(part), _BEAM), parts)
    rows = np.concatenate([part[each.rows] for part, each in zip(parts, found, strict=True)])
    p = np.exp(log_softmax(np.concatenate([each.log_p for each in found]), rows, forms.size))
    likely = np.flatnonzero(p > 0.02)
    spellings = Spellings.chain([each.spellings for each in found]).take(likely)
    guessed = Tally.of(spellings, (p * np.sqrt(counts[rows]))[likely], source)
    return _without_lone_uses(guessed, spellings, p[likely])


def _habits(tally: Tally) -> Tally:
    """A wild guess that is seldom used only turned a few rare words into common ones."""
    uses = tally.used.sum(axis=1)
    chances = tally.seen.sum(axis=1)[find(combine(0, tally.groups), combine(0, tally.moderns))]
    return tally.keeping((uses >= 3) & (uses >= 0.02 * chances))


def _common_groups(forms: Strings) -> dict[str, float]:
    seen = Counter(
        form[i : i + length]
        for form in forms.to_list()
        for length in (1, 2)
        for i in range(len(form) + 1 - length)
    )
    least = 4 + _COMMON_GROUP * forms.size
    return {g: n / forms.size for g, n in seen.items() if n >= (least if g[1:] else 4)}


def _without_lone_uses(tally: Tally, spellings: Spellings, p: Array) -> Tally:
    """A form must not vouch for its own reading, so most of one form is taken off each count."""
    steps = spellings.steps()
    numbers, firsts = intern(combine(steps.originals, steps.moderns))
    support = sums(p[steps.rows], numbers, len(firsts))
    kept = np.maximum(1 - _SUPPORT / support, 0)
    return tally._replace(used=tally.used * kept[:, None]).keeping(kept > 0)
