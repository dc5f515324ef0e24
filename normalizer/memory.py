"""The units that were seen before, in the training prints or in people's corrections."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from normalizer.alignment import letters
from normalizer.alignment.spellings import Spellings
from normalizer.channel import Tally
from normalizer.compiled.arrays import Array, ranges
from normalizer.compiled.strings import Strings
from normalizer.compiled.tables import Table, intern
from normalizer.knowledge import Layer, Pair
from normalizer.letters import keys
from normalizer.source import Source


class Memory(NamedTuple):
    """A row for each pair in each layer. A base model's layers are its prints."""

    spellings: Spellings
    layers: Array
    counts: Array
    is_spelling: Array

    def take(self, rows: Array) -> Memory:
        return Memory(self.spellings.take(rows), *(column[rows] for column in self[1:]))

    def evidence(self, layer_weights: Array) -> tuple[Spellings, Array]:
        """What teaches the channel. A common word says little more about spelling than a rare."""
        weights = layer_weights[self.layers] * np.sqrt(self.counts) * self.is_spelling
        rows = np.flatnonzero(weights)
        return self.spellings.take(rows), weights[rows]

    def tally(self, layer_weights: Array, source: Source) -> Tally:
        return Tally.of(*self.evidence(layer_weights), source)

    def is_sound(self, layers: int) -> bool:
        return bool(
            self.spellings.is_sound()
            and all(column.shape == (self.spellings.size,) for column in self[1:])
            and self.layers.dtype == np.int32
            and self.counts.dtype == np.float32
            and self.is_spelling.dtype == np.bool_
            and ((self.layers >= 0) & (self.layers < layers)).all()
        )


class Recall:
    """Finds the rows of a memory by a hash of each."""

    def __init__(self, hashes: Array) -> None:
        self._order = np.argsort(hashes, kind="stable")
        self._hashes = hashes[self._order]

    def rows(self, hashes: Array) -> tuple[Array, Array]:
        """For each row that holds one of these hashes: the hash's place, and the row."""
        starts = np.searchsorted(self._hashes, hashes)
        lengths = np.searchsorted(self._hashes, hashes, "right") - starts
        return np.repeat(np.arange(len(hashes)), lengths), self._order[ranges(starts, lengths)]


class Keyed(NamedTuple):
    """A layer with its units folded to keys. A joined unit's form still has its spaces."""

    units: Counter[Pair]
    # The key of each unit of the layer, and a row for each two neighbours: their places and count.
    keys: list[Pair]
    neighbours: Array

    @classmethod
    def of(cls, layer: Layer, kept: str) -> Self:
        forms = keys((form for form, _ in layer.units), kept)
        words = keys(word for _, word in layer.units)
        folded = list(zip(forms, words, strict=True))
        units = Counter[Pair]()
        for key, count in zip(folded, layer.units.values(), strict=True):
            units[key] = units.get(key, 0) + count
        place = {unit: number for number, unit in enumerate(layer.units)}
        neighbours = [(place[a], place[b], count) for (a, b), count in layer.neighbours.items()]
        return cls(units, folded, np.array(neighbours, np.int64).reshape(-1, 3))


class Remembered(NamedTuple):
    memory: Memory
    spaced_forms: list[str]
    alignment: Table


def remember(layers: Sequence[Keyed], known: Table, rounds: int = 2) -> Remembered:
    """Align each distinct pair once, whichever layers it is in."""
    rows = [
        (form, word, layer, count)
        for layer, keyed in enumerate(layers)
        for (form, word), count in sorted(keyed.units.items())
        if letters.can_align(form.replace(" ", ""), word)
    ]
    forms = Strings.of([form.replace(" ", "") for form, *_ in rows])
    words = Strings.of([word for _, word, *_ in rows])
    numbers, firsts = intern(forms.hashes() * 3 + words.hashes())
    aligned = letters.align(forms.take(firsts), words.take(firsts), known, rounds)
    memory = Memory(
        aligned.spellings.take(numbers),
        np.array([layer for _, _, layer, _ in rows], np.int32),
        np.array([count for *_, count in rows], np.float32),
        aligned.is_spelling[numbers],
    )
    return Remembered(memory, [form for form, *_ in rows], aligned.counts)
