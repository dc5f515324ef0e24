"""Everything that a model counts, as opposed to the weights that it fits."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from normalizer.channel import Tally
from normalizer.compiled.tables import Table
from normalizer.guesses import Guesses
from normalizer.letters import script_of
from normalizer.memory import Memory, Recall
from normalizer.source import Source, StoredSource


@dataclass(frozen=True)
class Statistics:
    prints: int
    # The shapes in `letters.VARIANTS` that the training prints use with a meaning of their own.
    kept_variants: str
    # Whether the normalized side has capitals at all.
    cased: bool
    stored_source: StoredSource
    memory: Memory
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
        return Recall(self.memory)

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

    def is_sound(self) -> bool:
        """Kernels check no bounds, so a file from elsewhere must be checked before they read it."""
        tables = self.alignment, self.windows, self.gaps, self.historical, self.modern
        return (
            0 < self.prints <= self.memory.spellings.size
            and self.stored_source.is_sound()
            and self.memory.is_sound(self.prints)
            and self.general.is_sound()
            and all(table.is_sound() for table in tables)
        )
