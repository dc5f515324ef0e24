"""Deal the lines of the training prints into folds."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from normalizer.compiled.arrays import Array

_BLOCKS_A_FOLD = 4
_RARE = 40
_SHARED_WORDS = 2


def deal(prints: Sequence[Sequence[set[str]]], folds: int) -> list[Array]:
    """The fold of each line, given its words.

    Lines go in long blocks. Prints often hold the same passages, and a passage held out from one
    would still be known from the others, so a block follows its likeness in the longest print.
    """
    blocks = folds * _BLOCKS_A_FOLD
    dealt = [np.arange(len(lines)) * blocks // max(len(lines), 1) % folds for lines in prints]
    longest = max(range(len(prints)), key=lambda number: len(prints[number]))
    places = defaultdict(list)
    for place, words in enumerate(prints[longest]):
        for word in words:
            places[word].append(place)
    for number, lines in enumerate(prints):
        if number == longest:
            continue
        votes = np.zeros((len(lines) + 1, folds))
        for line, words in enumerate(lines):
            rare = (places[word] for word in words if len(places[word]) <= _RARE)
            shared = Counter(place for found in rare for place in found)
            for place, count in shared.items():
                if count >= _SHARED_WORDS:
                    votes[line + 1, dealt[longest][place]] += count**2
        # A line's neighbours vote with it, since one line may share no rare word.
        votes = np.cumsum(votes, axis=0)
        lines_at = np.arange(len(lines))
        near = votes[np.minimum(lines_at + 6, len(lines))] - votes[np.maximum(lines_at - 5, 0)]
        dealt[number] = np.where(
            near.max(axis=1, initial=0) > 20, near.argmax(axis=1), dealt[number]
        )
    return dealt
