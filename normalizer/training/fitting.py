"""Fit a network, so that the right paths through its lattices become likely."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from normalizer.compiled.arrays import Array, offsets_of, owners, ranges
from normalizer.ranking.lattice import IMPOSSIBLE, Lattice
from normalizer.ranking.network import Network

_LEARNING_RATE = 0.004
_DECAY = 0.2


class Examples(NamedTuple):
    """Rows of a lattice. Where `is_fixed`, a row's score is its base, whatever the network says."""

    lattice: Lattice
    features: Array
    base: Array
    is_right: Array
    is_fixed: Array
    weights: Array


class Shape(NamedTuple):
    first: int
    second: int
    epochs: int
    batch: int


def choices(
    features: Array, base: Array, offsets: Array, is_right: Array, weights: Array, none: float
) -> Examples:
    """Independent choices, each between some rows and "none of these" at a fixed score."""
    size, ends = len(offsets) - 1, offsets[1:]
    lattice = Lattice(np.arange(size), np.arange(size) + 1, offsets + np.arange(size + 1))
    return Examples(
        lattice,
        np.insert(features, ends, features[:, ends - 1], axis=1),
        np.insert(base, ends, none),
        np.insert(is_right, ends, np.bincount(owners(offsets), is_right, size) == 0),
        np.insert(np.zeros(len(base), bool), ends, True),
        weights[owners(lattice.offsets)],
    )


def fit(examples: Sequence[Examples], shape: Shape) -> Network:
    random = np.random.default_rng(0)
    batches, mean, spread = _batches(examples, shape.batch, random)
    sizes = [len(mean), shape.first, shape.second, 1]
    layers = [
        np.vstack([random.normal(0, n**-0.5, (n, m)), np.zeros(m)]).astype(np.float32)
        for n, m in pairwise(sizes)
    ]
    # With nothing to learn from, the network leaves the base scores as they are.
    layers[-1][:] = 0
    speeds, sizes_seen = ([np.zeros_like(layer) for layer in layers] for _ in range(2))
    order = [i for _ in range(shape.epochs) for i in random.permutation(len(batches))]
    for step, number in enumerate(order, 1):
        rate = _LEARNING_RATE * min(step / 20, 1, 1.5 * (1 - step / len(order)))
        gradients = _gradients(layers, batches[number])
        for layer, gradient, speed, size in zip(layers, gradients, speeds, sizes_seen, strict=True):
            speed += 0.1 * (gradient - speed)
            size += 0.01 * (gradient**2 - size)
            layer -= rate * (speed / (np.sqrt(size / (1 - 0.99**step)) + 1e-6) + _DECAY * layer)
    layers[0][:-1] /= spread[:, None]
    layers[0][-1] -= mean @ layers[0][:-1]
    return Network(*layers)


def _gradients(layers: list[Array], batch: Examples) -> list[Array]:
    values = [batch.features]
    for layer in layers:
        value = values[-1] @ layer[:-1] + layer[-1]
        values.append(value if layer is layers[-1] else np.maximum(value, 0, out=value))
    scores = batch.base + values.pop()[:, 0] * ~batch.is_fixed
    wanted = batch.lattice.marginals(np.where(batch.is_right, scores, IMPOSSIBLE))[0]
    error = (batch.lattice.marginals(scores)[0] - wanted) * batch.weights * ~batch.is_fixed
    error = error[:, None].astype(np.float32)
    gradients = []
    for layer, value in zip(layers[::-1], values[::-1], strict=True):
        gradients.append(np.vstack([value.T @ error, error.sum(axis=0)]))
        if layer is not layers[0]:
            error = error @ layer[:-1].T * (value > 0)
    return gradients[::-1]


def _batches(
    examples: Sequence[Examples], size: int, random: np.random.Generator
) -> tuple[list[Examples], Array, Array]:
    """Shuffled batches of independent stretches, with standardized features, a row each."""
    lattices = [each.lattice for each in examples]
    shifts = offsets_of(np.array([each.stop.max(initial=0) for each in lattices]))
    first, stop = (
        np.concatenate([each[end] + shift for each, shift in zip(lattices, shifts, strict=False)])
        for end in (0, 1)
    )
    offsets = offsets_of(np.concatenate([np.diff(each.offsets) for each in lattices]))
    features = np.concatenate([each.features.T for each in examples])
    others = [np.concatenate([each[i] for each in examples]) for i in range(2, 6)]
    sample = features[:: len(features) // 100_000 + 1]
    mean, spread = np.zeros(features.shape[1], np.float32), np.ones(features.shape[1], np.float32)
    if len(sample):
        mean, spread = sample.mean(axis=0), np.maximum(sample.std(axis=0), 0.2)

    reach = np.maximum.accumulate(stop)
    opens = np.flatnonzero(first >= np.append(0, reach[:-1])[: len(first)])
    lengths = np.diff(opens, append=len(first))
    stretches = random.permutation(len(opens))
    # Few examples get small batches, and so enough steps.
    size = min(size, 16 + len(stretches) // 200)
    batches = []
    for start in range(0, len(stretches), size):
        chosen = stretches[start : start + size]
        spans = ranges(opens[chosen], lengths[chosen])
        extents = reach[opens[chosen] + lengths[chosen] - 1] - first[opens[chosen]]
        shift = np.repeat(offsets_of(extents)[:-1] - first[opens[chosen]], lengths[chosen])
        counts = offsets[spans + 1] - offsets[spans]
        rows = ranges(offsets[spans], counts)
        lattice = Lattice(first[spans] + shift, stop[spans] + shift, offsets_of(counts))
        standard = (features[rows] - mean) / spread
        batches.append(Examples(lattice, standard, *(column[rows] for column in others)))
    return batches, mean, spread
