"""Many strings in two arrays."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np

from normalizer.compiled.arrays import Array, kernel, offsets_of
from normalizer.compiled.tables import combine

SPACE = ord(" ")
EMPTY_HASH = 1


class Strings(NamedTuple):
    letters: Array
    offsets: Array

    @classmethod
    def of(cls, strings: Sequence[str]) -> Self:
        encoded = "".join(strings).encode("utf-32-le", "surrogatepass")
        lengths = np.fromiter(map(len, strings), np.int64, len(strings))
        return cls(np.frombuffer(encoded, np.int32).copy(), offsets_of(lengths))

    @classmethod
    def chain(cls, parts: Sequence[Strings]) -> Self:
        lengths = np.concatenate([part.lengths for part in parts])
        return cls(np.concatenate([part.letters for part in parts]), offsets_of(lengths))

    @property
    def size(self) -> int:
        return len(self.offsets) - 1

    @property
    def lengths(self) -> Array:
        return np.diff(self.offsets)

    def to_list(self) -> list[str]:
        text = self.letters.tobytes().decode("utf-32-le", "surrogatepass")
        offsets = self.offsets.tolist()
        return [text[start:stop] for start, stop in pairwise(offsets)]

    def cut(self, starts: Array, stops: Array) -> Strings:
        offsets = offsets_of(stops - starts)
        return Strings(gather(self.letters, starts, offsets), offsets)

    def take(self, rows: Array) -> Strings:
        return self.cut(self.offsets[rows], self.offsets[rows + 1])

    def joined(self, rows: Array, groups: Array) -> Strings:
        """The given rows, with each group of them (by offsets) written as one."""
        taken = self.take(rows)
        return Strings(taken.letters, taken.offsets[groups])

    def count_of(self, letter: str) -> Array:
        return np.diff(np.searchsorted(np.flatnonzero(self.letters == ord(letter)), self.offsets))

    def hashes(self) -> Array:
        return hash_slices(self.letters, self.offsets[:-1], self.offsets[1:])

    def is_sound(self) -> bool:
        return bool(
            self.letters.dtype == np.int32
            and self.offsets.dtype == np.int64
            and self.letters.ndim == self.offsets.ndim == 1
            and (self.offsets[0], self.offsets[-1]) == (0, len(self.letters))
            and (self.lengths >= 0).all()
            and ((self.letters >= 0) & (self.letters < 0x110000)).all()
        )


@kernel
def gather(values: Array, starts: Array, offsets: Array) -> Array:
    gathered = np.empty(offsets[-1], values.dtype)
    for row, start in enumerate(starts):
        for i in range(offsets[row + 1] - offsets[row]):
            gathered[offsets[row] + i] = values[start + i]
    return gathered


@kernel
def hash_slices(letters: Array, starts: Array, stops: Array) -> Array:
    hashes = np.empty(len(starts), np.int64)
    for row, start in enumerate(starts):
        value = EMPTY_HASH
        for i in range(start, stops[row]):
            value = combine(value, letters[i])
        hashes[row] = value
    return hashes
