"""Forms of a print with their modern words, aligned letter group by letter group."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, Self

import numpy as np

from normalizer.compiled.arrays import Array, inlined, kernel
from normalizer.compiled.strings import SPACE, Strings, gather

LONGEST_WORD = 48
LETTER_BITS = 21
_LETTER_MASK = 2**LETTER_BITS - 1


@inlined
def group_at(letters: Array, start: int, length: int) -> int:
    """Up to three letters in one integer, the first in its lowest bits."""
    group = 0
    for i in range(length):
        group |= np.int64(letters[start + i]) << LETTER_BITS * i  # type: ignore[assignment]
    return group


@lru_cache(maxsize=4096)
def pack(letters: str) -> int:
    return sum(ord(letter) << LETTER_BITS * i for i, letter in enumerate(letters))


def unpack(group: int) -> str:
    """
    >>> unpack(pack("ew")), unpack(pack(""))
    ('ew', '')
    """
    return "".join(chr(code) for i in range(3) if (code := group >> LETTER_BITS * i & _LETTER_MASK))


def group_letters(groups: Array) -> Array:
    """A row of three letters for each group, padded with zeros."""
    return (groups[:, None] >> LETTER_BITS * np.arange(3) & _LETTER_MASK).astype(np.int32)


class Steps(NamedTuple):
    """Each correspondence used, with its row, the modern letter before it, and if it is last."""

    rows: Array
    originals: Array
    moderns: Array
    before: Array
    last: Array


class Spellings(NamedTuple):
    """`shapes` runs beside the letters of `forms`.

    Where a correspondence starts it holds 4 * the print's letters + the modern letters, and
    elsewhere 0: *ewrewk* → *örök* is 9 0 5 9 0 5.
    """

    forms: Strings
    words: Strings
    shapes: Array

    @classmethod
    def chain(cls, parts: Sequence[Spellings]) -> Self:
        return cls(
            Strings.chain([part.forms for part in parts]),
            Strings.chain([part.words for part in parts]),
            np.concatenate([part.shapes for part in parts]),
        )

    @property
    def size(self) -> int:
        return self.forms.size

    def take(self, rows: Array) -> Spellings:
        forms = self.forms.take(rows)
        shapes = gather(self.shapes, self.forms.offsets[rows], forms.offsets)
        return Spellings(forms, self.words.take(rows), shapes)

    def steps(self) -> Steps:
        return Steps(*_steps(*self.forms, *self.words, self.shapes))

    def is_sound(self) -> bool:
        if not (
            self.forms.is_sound()
            and self.words.is_sound()
            and self.shapes.dtype == np.uint8
            and self.shapes.shape == self.forms.letters.shape
            and (self.shapes < 16).all()
            and (self.forms.lengths <= LONGEST_WORD).all()
        ):
            return False
        return _shapes_fit(self.shapes, self.forms.offsets, self.words.offsets)


@kernel
def _shapes_fit(shapes: Array, form_offsets: Array, word_offsets: Array) -> bool:
    if len(form_offsets) != len(word_offsets):
        return False
    i = j = 0
    for row in range(1, len(form_offsets)):
        while i < form_offsets[row]:
            if shapes[i] < 4:
                return False
            i, j = i + (shapes[i] >> 2), j + (shapes[i] & 3)
        if i != form_offsets[row] or j != word_offsets[row]:
            return False
    return True


@kernel
def _steps(
    forms: Array, form_offsets: Array, words: Array, word_offsets: Array, shapes: Array
) -> tuple[Array, Array, Array, Array, Array]:
    rows, originals, moderns = np.empty((3, len(shapes)), np.int64)
    before, last = np.empty(len(shapes), np.int32), np.empty(len(shapes), np.bool_)
    step = 0
    for row in range(len(form_offsets) - 1):
        i, j = form_offsets[row], word_offsets[row]
        while i < form_offsets[row + 1]:
            old, new = shapes[i] >> 2, shapes[i] & 3
            rows[step] = row
            originals[step], moderns[step] = group_at(forms, i, old), group_at(words, j, new)
            before[step] = words[j - 1] if j > word_offsets[row] else SPACE
            i, j = i + old, j + new
            last[step] = j == word_offsets[row + 1]
            step += 1
    return rows[:step], originals[:step], moderns[:step], before[:step], last[:step]
