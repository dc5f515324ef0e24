"""A small neural network that weighs the scores of one alternative against each other."""

from typing import NamedTuple

import numpy as np

from normalizer.compiled.arrays import Array, inlined, kernel
from normalizer.errors import InputError


class Network(NamedTuple):
    """Two hidden layers. The last row of each matrix is its bias."""

    first: Array
    second: Array
    output: Array

    def scores(self, features: Array) -> Array:
        """`features` has a row for each feature and a column for each alternative."""
        if len(features) + 1 != len(self.first):
            raise InputError("model_damaged")
        return _scores(features, *self)

    def is_sound(self) -> bool:
        return (
            all(w.dtype == np.float32 and w.ndim == 2 and np.isfinite(w).all() for w in self)
            and len(self.second) == self.first.shape[1] + 1
            and self.output.shape == (self.second.shape[1] + 1, 1)
        )


@inlined
def _layer(inputs: Array, weights: Array, outputs: Array) -> None:
    # Not a matrix product, whose rounding would depend on what else is in the batch.
    for j in range(len(outputs)):
        outputs[j] = weights[len(inputs), j]
    for i in range(0, len(inputs) - 3, 4):
        a, b, c, d = inputs[i], inputs[i + 1], inputs[i + 2], inputs[i + 3]
        for j in range(len(outputs)):
            outputs[j] += (a * weights[i, j] + b * weights[i + 1, j]) + (
                c * weights[i + 2, j] + d * weights[i + 3, j]
            )
    for i in range(len(inputs) // 4 * 4, len(inputs)):
        for j in range(len(outputs)):
            outputs[j] += inputs[i] * weights[i, j]
    for j in range(len(outputs)):
        outputs[j] = max(outputs[j], np.float32(0))


@kernel
def _scores(features: Array, first: Array, second: Array, output: Array) -> Array:
    scores = np.empty(features.shape[1], np.float32)
    inputs = np.empty(len(features), np.float32)
    lower, upper = np.empty(first.shape[1], np.float32), np.empty(second.shape[1], np.float32)
    for column in range(len(scores)):
        for i in range(len(inputs)):
            inputs[i] = features[i, column]
        _layer(inputs, first, lower)
        _layer(lower, second, upper)
        score = output[len(upper), 0]
        for j in range(len(upper)):
            score += upper[j] * output[j, 0]
        scores[column] = score
    return scores
