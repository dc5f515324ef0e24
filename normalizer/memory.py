"""The units that were seen before, in the training prints or in people's corrections."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from normalizer.alignment import letters
from normalizer.alignment.spellings import Spellings
from normalizer.compiled.arrays import Array, ranges
from normalizer.compiled.strings import Strings
from normalizer.compiled.tables import Table, intern
from normalizer.knowledge import Layer, Pair
from normalizer.letters import keys


class Memory(NamedTuple):
    """A row for each pair in each layer. A base model's layers are its prints."""

    spellings: Spellings
    layers: Array
    counts: Array
    is_spelling: Array

    def take(self, rows: Array) -> "Memory":
        return Memory(self.spellings.take(rows), *(column[rows] for column in self[1:]))  # type: ignore[arg-type]

    def evidence(self, layer_weights: Array) -> tuple[Spellings, Array]:
        """What teaches the channel. A common word says little more about spelling than a rare."""
        weights = layer_weights[self.layers] * np.sqrt(self.counts) * self.is_spelling
        rows = np.flatnonzero(weights)
        return self.spellings.take(rows), weights[rows]

    def is_sound(self, layers: int) -> bool:
        return bool(
            self.spellings.is_sound()
            and all(column.shape == (self.spellings.size,) for column in self[1:])  # type: ignore[attr-defined]
            and (self.layers.dtype, self.counts.dtype) == (np.int32, np.float32)
            and self.is_spelling.dtype == np.bool_
            and ((self.layers >= 0) & (self.layers < layers)).all()
        )


class Recall:
    """Finds forms in a memory."""

    def __init__(self, memory: Memory) -> None:
        self.memory = memory
        hashes = memory.spellings.forms.hashes()
        self._order = np.argsort(hashes, kind="stable")
        self._hashes = hashes[self._order]

    def rows(self, forms: Array) -> tuple[Array, Array]:
        """For each row that holds one of these hashes: the hash's place, and the row."""
        starts = np.searchsorted(self._hashes, forms)
        lengths = np.searchsorted(self._hashes, forms, "right") - starts
        return np.repeat(np.arange(len(forms)), lengths), self._order[ranges(starts, lengths)]


class Keyed(NamedTuple):
    """A layer with its units folded to keys. A joined unit's form still has its spaces."""

    units: Counter[Pair]
    neighbours: Counter[tuple[Pair, Pair]]

    @classmethod
    def of(cls, layer: Layer, kept: str) -> Self:
        forms = keys((form for form, _ in layer.units), kept)
        words = keys(word for _, word in layer.units)
        key_of = dict(zip(layer.units, zip(forms, words, strict=True), strict=True))
        keyed = cls(Counter(), Counter())
        for unit, count in layer.units.items():
            keyed.units[key_of[unit]] += count
        for (left, right), count in layer.neighbours.items():
            keyed.neighbours[key_of[left], key_of[right]] += count
        return keyed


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
