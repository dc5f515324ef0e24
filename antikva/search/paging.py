"""One page of a sorted list, without sorting all of it by every key."""

from collections.abc import Callable, Iterable

import numpy as np

from antikva.search.lexicon import Array

# From some rows' numbers to whole numbers that order those rows.
Key = Callable[[Array], Array]


def window(size: int, keys: Iterable[Key], wanted: slice) -> Array:
    """The numbers of the rows that come there. A key is asked only about rows still in question.

    >>> first, second = np.array([2, 1, 1, 0]), np.array([0, 9, 5, 0])
    >>> window(4, [first.take, second.take], slice(1, 3)).tolist()
    [2, 1]
    """
    start, stop, _ = wanted.indices(size)
    rows, ties = np.arange(size), np.zeros(size, np.int64)
    for key in keys if start < stop else ():
        ranks = key(rows)
        ranks = ties * (int(np.ptp(ranks)) + 1) + (ranks - ranks.min())
        edges = np.partition(ranks, [start, stop - 1])[[start, stop - 1]]
        passed = int(np.count_nonzero(ranks < edges[0]))
        kept = np.flatnonzero((ranks >= edges[0]) & (ranks <= edges[1]))
        kept = kept[np.argsort(ranks[kept], kind="stable")]
        rows, ranks, start, stop = rows[kept], ranks[kept], start - passed, stop - passed
        ties = np.cumsum(np.diff(ranks, prepend=ranks[0]) > 0)
        if ties[-1] == len(rows) - 1:
            break
    return rows[start:stop]
