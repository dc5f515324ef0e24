"""P(A|B) letter by letter: what a letter stood for, when these letters stood around it.

It sees what the channel cannot: the print's letters on both sides, and so whole endings. A window
grows one neighbour at a time, and each size is smoothed with the one before (Witten-Bell).
"""

from collections.abc import Sequence

import numpy as np

from normalizer.alignment.spellings import Spellings, group_at
from normalizer.compiled.arrays import Array, inlined, kernel, owners, sums
from normalizer.compiled.tables import Table, combine, count_in, intern

# Each view's neighbours in order. The first view sees the print's letters alone. The others also
# see how the letters on one side were read, as vowel harmony needs.
_GROWTH = np.array([[0, 1, -1, 2, -2, 3, -3], [0, -1, 1, -2, -3, -4, -5], [0, 1, -1, 2, 3, 4, 5]])
_READ_SIDE = np.array([0, -1, 1])
VIEWS, _SIZES = _GROWTH.shape
_UNSEEN = 1e-3
_NOVELTY = 2.0
# A table holds nothing under 1/256.
_SCALE = 4096


def count(spellings: Spellings, weights: Array, least: float = 0.0) -> Table:
    """For each window, the share kept for smaller ones; for each of its readings, their own."""
    letters, offsets = spellings.forms
    readings = _readings(spellings.shapes, offsets, *spellings.words)
    rows = owners(offsets)
    shares = []
    for view in range(VIEWS):
        places, windows = np.arange(len(letters)), np.full(len(letters), view)
        for size in range(_SIZES):
            windows = _grow(windows, places, letters, readings, offsets, rows, view, size)
            keys, weight = combine(~windows, readings[places]), weights[rows[places]]
            (window, first_window), (pair, first_pair) = intern(windows), intern(keys)
            used, of_pair = sums(weight, pair, len(first_pair)), window[first_pair]
            seen = sums(used, of_pair, len(first_window))
            novelty = _NOVELTY * sums(np.minimum(used, 1), of_pair, len(first_window))
            novelty = np.maximum(novelty, _NOVELTY)
            scale = _SCALE * (seen >= least) / (seen + novelty)
            shares += [
                (windows[first_window], novelty * scale),
                (keys[first_pair], used * scale[of_pair]),
            ]
            # A window with one reading has nothing to learn from more neighbours.
            grows = ((np.bincount(of_pair) > 1) & (seen >= least))[window]
            places, windows = places[grows], windows[grows]
    return Table.of(*shares)


def scores(spellings: Spellings, layers: Sequence[Table]) -> tuple[Array, Array]:
    """The summed and the least log p, by layer and view. Each of three layers refines the last."""
    letters, offsets = spellings.forms
    readings = _readings(spellings.shapes, offsets, *spellings.words)
    return _scores(letters, readings, offsets, *(layer.slots for layer in layers))


@kernel
def _readings(shapes: Array, form_offsets: Array, words: Array, word_offsets: Array) -> Array:
    readings = np.empty(len(shapes), np.int64)
    for row in range(len(form_offsets) - 1):
        j = word_offsets[row]
        for i in range(form_offsets[row], form_offsets[row + 1]):
            readings[i] = combine(group_at(words, j, shapes[i] & 3), shapes[i] >> 2)
            j += shapes[i] & 3
    return readings


@inlined
def _neighbour(
    letters: Array, readings: Array, start: int, stop: int, i: int, view: int, size: int
) -> int:
    step = _GROWTH[view, size]
    if not start <= i + step < stop:
        return 0
    is_read = step * _READ_SIDE[view] > 0
    return letters[i + step] + readings[i + step] * is_read


@kernel
def _grow(
    windows: Array,
    places: Array,
    letters: Array,
    readings: Array,
    offsets: Array,
    rows: Array,
    view: int,
    size: int,
) -> Array:
    grown = np.empty_like(windows)
    for at, i in enumerate(places):
        start, stop = offsets[rows[i]], offsets[rows[i] + 1]
        grown[at] = combine(windows[at], _neighbour(letters, readings, start, stop, i, view, size))
    return grown


@inlined
def _refined(table: Array, window: int, key: int, prior: float) -> float:
    """Negative if the table does not have this window."""
    kept = count_in(table, window)
    return min((count_in(table, key) + kept * prior) / _SCALE, 1.0) if kept else -1.0


@inlined
def _carried(p: float, change: float) -> float:
    """What the layer below learnt from one more neighbour holds in part for this layer too."""
    return 0.8 * min(p * change**0.5, 1.0) + 0.2 * p


@kernel
def _scores(
    letters: Array, readings: Array, offsets: Array, general: Array, known: Array, taught: Array
) -> tuple[Array, Array]:
    total = np.zeros((3, VIEWS, len(offsets) - 1), np.float32)
    least = np.zeros((3, VIEWS, len(offsets) - 1), np.float32)
    windows = np.empty(_SIZES, np.int64)
    # A form's candidates agree on most letters, so a widest window often comes again at once.
    cached, cache = np.zeros(4096, np.int64), np.empty((4096, 3), np.float32)
    for row in range(len(offsets) - 1):
        start, stop = offsets[row], offsets[row + 1]
        for view in range(VIEWS):
            for i in range(start, stop):
                window = view
                for size in range(_SIZES):
                    neighbour = _neighbour(letters, readings, start, stop, i, view, size)
                    windows[size] = window = combine(window, neighbour)
                widest = combine(~window, readings[i])
                slot = widest & len(cached) - 1
                if cached[slot] != widest:
                    p0 = p1 = p2 = _UNSEEN
                    in0, in1, in2 = True, len(known) > 2, len(taught) > 2
                    for window in windows:  # type: ignore[assignment]
                        key = combine(~window, readings[i])
                        q0 = _refined(general, window, key, p0) if in0 else -1.0
                        in0, q0 = q0 >= 0, q0 if q0 >= 0 else p0
                        prior = _carried(p1, q0 / p0)
                        q1 = _refined(known, window, key, prior) if in1 else -1.0
                        in1, q1 = q1 >= 0, q1 if q1 >= 0 else prior
                        q1 = q1 if len(known) > 2 else q0
                        prior = _carried(p2, q1 / p1)
                        q2 = _refined(taught, window, key, prior) if in2 else -1.0
                        in2, q2 = q2 >= 0, q2 if q2 >= 0 else prior
                        p0, p1, p2 = q0, q1, q2 if len(taught) > 2 else q1
                        if not (in0 or in1 or in2):
                            break
                    cached[slot] = widest
                    cache[slot, 0] = np.log(p0 + 1e-6)
                    cache[slot, 1] = np.log(p1 + 1e-6)
                    cache[slot, 2] = np.log(p2 + 1e-6)
                for layer in range(3):
                    total[layer, view, row] += cache[slot, layer]
                    least[layer, view, row] = min(least[layer, view, row], cache[slot, layer])
    return total, least
