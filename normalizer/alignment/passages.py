"""Cut a passage and its normalized text into units, where both have a space."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from normalizer.compiled.arrays import Array, kernel
from normalizer.compiled.strings import SPACE, Strings
from normalizer.knowledge import Pair, Run
from normalizer.letters import bare, keys
from normalizer.tokens import Kind, Token, one_a_line, tokenize

# Costs of the edit distance. A lost space is cheap, since prints set many words apart.
_OTHER_LETTER, _EXTRA_LETTER, _EXTRA_SPACE = 10, 8, 7
_BAND = 40
_DIAGONAL, _DOWN, _RIGHT = range(3)


class Passage(NamedTuple):
    """The print's tokens, and its units as `(start, stop, form)`."""

    tokens: list[Token]
    units: list[tuple[int, int, str]]

    def runs(self) -> Iterator[Run]:
        """Stretches of units with no punctuation in or between them."""
        run: list[Pair] = []
        reached = 0
        for start, stop, form in self.units:
            if start != reached and run:
                yield run
                run = []
            tokens = self.tokens[start:stop]
            if all(token.kind is Kind.WORD for token in tokens):
                run.append((" ".join([token.text for token in tokens]), form))
                reached = stop
        if run:
            yield run


def runs(pairs: Sequence[Pair]) -> list[Run]:
    return [run for passage in align(pairs) for run in passage.runs()]


def align(pairs: Sequence[Pair]) -> list[Passage]:
    """
    >>> align([("meg vagyon, veſdel", "Megvagyon: vesd el!")])[0].units
    [(0, 2, 'Megvagyon'), (3, 4, 'vesd el')]
    """
    skeletons = _Skeletons()
    passages = []
    for original, normalized in pairs:
        tokens = tokenize(original)
        places = [i for i, token in enumerate(tokens) if token.kind <= Kind.NUMBER]
        words = [token.text for token in tokenize(normalized) if token.kind <= Kind.NUMBER]
        units = []
        if places and words:
            old = " ".join([skeletons[tokens[place].text] for place in places])
            new = " ".join([skeletons[word] for word in words])
            cuts = _shared_spaces(Strings.of([old]).letters, Strings.of([new]).letters).tolist()
            for (stop, word_stop), (start, word) in pairwise(cuts):
                units.append((places[start], places[stop - 1] + 1, " ".join(words[word:word_stop])))
        passages.append(Passage(tokens, units[::-1]))
    return passages


def of_words(pairs: Sequence[Pair], length: int) -> list[Passage]:
    """Words in running order need no alignment, and are only cut into passages."""
    tokens = one_a_line([original for original, _ in pairs])
    return [
        Passage(
            tokens[start : start + length],
            [(i, i + 1, form) for i, (_, form) in enumerate(pairs[start : start + length])],
        )
        for start in range(0, len(pairs), length)
    ]


class _Skeletons(dict[str, str]):
    def __missing__(self, word: str) -> str:
        self[word] = skeleton = bare(keys([word])[0]).replace("'", "").replace(" ", "") or "'"
        return skeleton


@kernel
def _shared_spaces(old: Array, new: Array) -> Array:
    """How many words of each side lie before each shared space, from the end to the start."""
    band = _BAND + min(abs(len(old) - len(new)), 10 * _BAND) + len(new) // len(old)
    moves = np.empty((len(old) + 1, 2 * band + 1), np.int8)
    far = 1 << 40
    above, row = np.full(len(new) + 2, far), np.full(len(new) + 2, far)
    for i in range(len(old) + 1):
        left = i * len(new) // len(old) - band
        first = max(left, 0)
        for j in range(first, min(left + 2 * band, len(new)) + 1):
            best, move = (0 if i == j == 0 else far), _DIAGONAL
            if i and j and (old[i - 1] == SPACE) == (new[j - 1] == SPACE):
                best = above[j - 1] + _OTHER_LETTER * (old[i - 1] != new[j - 1])
            if i:
                cost = above[j] + (_EXTRA_SPACE if old[i - 1] == SPACE else _EXTRA_LETTER)
                if cost < best:
                    best, move = cost, _DOWN
            if j > first:
                cost = row[j - 1] + (_EXTRA_SPACE if new[j - 1] == SPACE else _EXTRA_LETTER)
                if cost < best:
                    best, move = cost, _RIGHT
            row[j], moves[i, j - left] = best, move
        if first:
            row[first - 1] = far
        above, row = row, above

    i, j = len(old), len(new)
    old_words, new_words = (old == SPACE).sum() + 1, (new == SPACE).sum() + 1
    cuts = np.zeros((old_words + 1, 2), np.int64)
    cuts[0, 0], cuts[0, 1] = old_words, new_words
    found = 1
    while i and j:
        move = moves[i, j - (i * len(new) // len(old) - band)]
        if move != _RIGHT:
            i -= 1
            old_words -= old[i] == SPACE
        if move != _DOWN:
            j -= 1
            new_words -= new[j] == SPACE
        if move == _DIAGONAL and old[i] == SPACE:
            cuts[found, 0], cuts[found, 1] = old_words, new_words
            found += 1
    return cuts[: found + 1]
