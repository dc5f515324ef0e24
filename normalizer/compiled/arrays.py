"""Kernels, and arrays cut into groups by offsets: group i is `offsets[i]:offsets[i + 1]`."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, cast

import numba
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

THREADS = min(os.cpu_count() or 1, 8)


def kernel[Function: Callable[..., Any]](function: Function) -> Function:
    """Compile once for all processes; let other threads run meanwhile."""
    return cast(Function, numba.njit(cache=True, nogil=True, error_model="numpy")(function))


def inlined[Function: Callable[..., Any]](function: Function) -> Function:
    """A kernel's inner step: a call would cost more than its work."""
    return cast(Function, numba.njit(inline="always", error_model="numpy")(function))


def in_threads[Item, Result](
    work: Callable[[Item], Result], items: Iterable[Item], most: int = 8
) -> list[Result]:
    with ThreadPoolExecutor(min(THREADS, most)) as pool:
        return list(pool.map(work, items))


def batches(size: int, most: int = 2000) -> list[Array]:
    """Row numbers for `in_threads`, as many batches for each thread. A few rows are one batch."""
    return np.array_split(
        np.arange(size), THREADS * (1 + size // (THREADS * most)) if size > 50 else 1
    )


def offsets_of(lengths: Array) -> Array:
    offsets = np.zeros(len(lengths) + 1, np.int64)
    np.cumsum(lengths, out=offsets[1:])
    return offsets


def owners(offsets: Array) -> Array:
    """The group of each element.

    >>> owners(np.array([0, 2, 2, 3])).tolist()
    [0, 0, 2]
    """
    return np.repeat(np.arange(len(offsets) - 1), np.diff(offsets))


def ranges(starts: Array, lengths: Array) -> Array:
    """
    >>> ranges(np.array([5, 1]), np.array([2, 1])).tolist()
    [5, 6, 1]
    """
    offsets = offsets_of(lengths)
    return np.arange(offsets[-1]) + np.repeat(starts - offsets[:-1], lengths)


def sums(values: Array, groups: Array, size: int) -> Array:
    return np.bincount(groups, values, size).astype(np.float32)


def maxima(values: Array, groups: Array, size: int) -> Array:
    best = np.full(size, -np.inf, values.dtype)
    np.maximum.at(best, groups, values)
    return best


def log_softmax(scores: Array, groups: Array, size: int) -> Array:
    shifted = scores - maxima(scores, groups, size)[groups]
    return shifted - np.log(sums(np.exp(shifted), groups, size)[groups])


@kernel
def best_first(scores: Array, offsets: Array) -> Array:
    """The order that sorts each small group by falling score; ties keep their order."""
    order = np.arange(len(scores))
    for group in range(len(offsets) - 1):
        for i in range(offsets[group] + 1, offsets[group + 1]):
            place = i
            while place > offsets[group] and scores[order[place - 1]] < scores[i]:
                order[place] = order[place - 1]
                place -= 1
            order[place] = i
    return order


def columns(features: list[Array]) -> Array:
    """A feature matrix with one row for each feature, which is the fast way to fill it."""
    matrix = np.empty((len(features), len(features[0])), np.float32)
    for row, feature in zip(matrix, features, strict=True):
        row[:] = feature
    return matrix
