"""Everything that a model counts, as opposed to the weights that it fits."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from normalizer.channel import Tally
from normalizer.compiled.arrays import Array
from normalizer.compiled.tables import Table
from normalizer.guesses import Guesses
from normalizer.letters import script_of
from normalizer.memory import Memory, Recall
from normalizer.ranking import windows
from normalizer.source import Source, StoredSource

# A text with this share from one print is taken to be spelt like it.
_ALIKE = 0.4


@dataclass(frozen=True)
class Statistics:
    prints: int
    # The shapes in `letters.VARIANTS` that the training prints use with a meaning of their own.
    kept_variants: str
    # Whether the normalized side has capitals at all.
    cased: bool
    stored_source: StoredSource
    memory: Memory
    # One for each row of the memory.
    outlines: Array
    general: Tally
    alignment: Table
    windows: Table
    gaps: Table
    historical: Table
    modern: Table

    @cached_property
    def source(self) -> Source:
        return Source(self.stored_source)

    @cached_property
    def recall(self) -> Recall:
        return Recall(self.memory.spellings.forms.hashes())

    @cached_property
    def recall_alike(self) -> Recall:
        return Recall(self.outlines)

    @cached_property
    def guesses(self) -> Guesses:
        return Guesses(self.general, "".join(map(chr, self.stored_source.alphabet[2:])))

    @cached_property
    def print_letters(self) -> str:
        counts = np.bincount(self.memory.spellings.forms.letters)
        return "".join(map(chr, np.flatnonzero(counts)))

    @cached_property
    def scripts(self) -> frozenset[str]:
        """The scripts that the prints are written in, not those that they quote."""
        counts = np.bincount(self.memory.spellings.forms.letters)
        common = np.flatnonzero(counts > counts.sum() / 100)
        return frozenset(script_of(chr(letter)) for letter in common)

    @cached_property
    def print_tally(self) -> Callable[[int], Tally]:
        return cache(lambda number: self.memory.tally(self._only(number), self.source))

    def windows_like(self, mixture: Array) -> Table:
        is_alike = mixture.max() >= _ALIKE
        return self._print_windows(int(mixture.argmax())) if is_alike else Table.of()

    @cached_property
    def _print_windows(self) -> Callable[[int], Table]:
        return cache(lambda number: windows.count(*self.memory.evidence(self._only(number))))

    def _only(self, number: int) -> Array:
        return np.arange(self.prints) == number

    def is_sound(self) -> bool:
        """Kernels check no bounds, so a file from elsewhere must be checked before they read it."""
        tables = self.alignment, self.windows, self.gaps, self.historical, self.modern
        return (
            0 < self.prints <= self.memory.spellings.size
            and self.stored_source.is_sound()
            and self.memory.is_sound(self.prints)
            and self.outlines.dtype == np.uint32
            and self.outlines.shape == self.memory.counts.shape
            and self.general.is_sound()
            and all(table.is_sound() for table in tables)
        )
