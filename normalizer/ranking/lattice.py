"""All the ways to cut a row of pieces into units, each unit with several readings."""

from typing import NamedTuple

import numpy as np

from normalizer.compiled.arrays import Array, kernel

IMPOSSIBLE = -1e4


class Lattice(NamedTuple):
    """Spans of pieces, ordered by `first`. Span i has the rows `offsets[i]:offsets[i + 1]`."""

    first: Array
    stop: Array
    offsets: Array

    def marginals(self, scores: Array) -> tuple[Array, Array]:
        """Each row's probability, where a path's is proportional to exp(its rows' scores).

        Also each span's score: the log of its rows' summed weights.
        """
        return _marginals(scores.astype(np.float64), *self)

    def choose(self, sureness: Array) -> Array:
        """The spans that cover each piece once, taken from the surest down."""
        return _choose(np.argsort(-sureness, kind="stable"), self.first, self.stop)


@kernel
def _marginals(scores: Array, first: Array, stop: Array, offsets: Array) -> tuple[Array, Array]:
    p, totals = np.empty(len(scores), np.float32), np.empty(len(first))
    for span in range(len(first)):
        best, weight = scores[offsets[span] : offsets[span + 1]].max(), 0.0
        for row in range(offsets[span], offsets[span + 1]):
            weight += np.exp(scores[row] - best)
        totals[span] = best + np.log(weight)

    size = stop.max() + 1 if len(stop) else 0
    forward, backward = np.full(size, -np.inf), np.full(size, -np.inf)
    begin = 0
    while begin < len(first):
        # Where no span reaches across a gap, the two sides are independent.
        end, reach = begin + 1, stop[begin]
        while end < len(first) and first[end] < reach:
            end, reach = end + 1, max(reach, stop[end])
        forward[first[begin]], backward[first[begin]], backward[reach] = 0, -np.inf, 0
        for span in range(begin, end):
            arriving = forward[first[span]] + totals[span]
            forward[stop[span]] = np.logaddexp(forward[stop[span]], arriving)
        for span in range(end - 1, begin - 1, -1):
            leaving = totals[span] + backward[stop[span]]
            backward[first[span]] = np.logaddexp(backward[first[span]], leaving)
            around = forward[first[span]] + backward[stop[span]] - forward[reach]
            for row in range(offsets[span], offsets[span + 1]):
                p[row] = np.exp(around + scores[row])
        begin = end
    return p, totals


@kernel
def _choose(order: Array, first: Array, stop: Array) -> Array:
    taken = np.zeros(len(first), np.bool_)
    covered = np.zeros(stop.max() if len(stop) else 0, np.bool_)
    for span in order:
        if not covered[first[span] : stop[span]].any():
            taken[span] = covered[first[span] : stop[span]] = True
    return np.flatnonzero(taken)
