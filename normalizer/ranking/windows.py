"""P(A|B) letter by letter: what a letter stood for, when these letters stood around it.

It sees what the channel cannot: the print's letters on both sides, and so whole endings.
"""

import numpy as np

from normalizer.alignment.spellings import Spellings, group_at
from normalizer.compiled.arrays import Array, inlined, kernel
from normalizer.compiled.tables import Table, combine, count_in, totals

# The window grows by these neighbours, in this order.
_GROWTH = np.array([0, 1, -1, 2, -2, 3, -3])
_UNSEEN = 1e-3
_STRENGTH = 2.0
_CACHED = 8


def count(spellings: Spellings, weights: Array, least: float = 0.0) -> Table:
    """Windows that weigh less than `least` in all are left out."""
    windows, readings, rows = _windows(*spellings.forms, *spellings.words, spellings.shapes)
    seen = totals(windows, weights[rows])
    kept = Table.of(seen, least=least).get(windows) > 0 if least else slice(None)
    return Table.of(
        totals(readings[kept], weights[rows][kept]), (seen[0], seen[1] * (seen[1] >= least))
    )


def scores(spellings: Spellings, form_numbers: Array, general: Table, own: Table) -> Array:
    """Rows: the summed and the least log p by all prints, then by the text's own print."""
    arrays = (*spellings.forms, *spellings.words, spellings.shapes)
    return _scores(*arrays, form_numbers, general.slots, own.slots)


@inlined
def _grown(window: int, forms: Array, start: int, stop: int, place: int) -> int:
    return combine(window, forms[place] if start <= place < stop else 0)  # type: ignore[no-any-return]


@inlined
def _reading(shapes: Array, i: int, words: Array, j: int) -> int:
    return group_at(words, j, shapes[i] & 3) * 4 + (shapes[i] >> 2)  # type: ignore[no-any-return]


@kernel
def _windows(
    forms: Array, form_offsets: Array, words: Array, word_offsets: Array, shapes: Array
) -> tuple[Array, Array, Array]:
    windows, readings, rows = np.empty((3, len(forms) * len(_GROWTH)), np.int64)
    found = 0
    for row in range(len(form_offsets) - 1):
        start, stop, j = form_offsets[row], form_offsets[row + 1], word_offsets[row]
        for i in range(start, stop):
            reading, window = _reading(shapes, i, words, j), 1
            j += shapes[i] & 3
            for offset in _GROWTH:
                window = _grown(window, forms, start, stop, i + offset)
                windows[found], readings[found], rows[found] = (
                    window,
                    combine(~window, reading),
                    row,
                )
                found += 1
    return windows, readings, rows


@kernel
def _scores(
    forms: Array,
    form_offsets: Array,
    words: Array,
    word_offsets: Array,
    shapes: Array,
    form_numbers: Array,
    general: Array,
    own: Array,
) -> Array:
    found = np.zeros((4, len(form_numbers)), np.float32)
    # A form's candidates agree on most letters.
    cached, cache = np.zeros(64, np.int64), np.empty((64, _CACHED), np.int64)
    log_p = np.empty((64, _CACHED, 2), np.float32)
    for row in range(len(form_numbers)):
        start, stop, j = form_offsets[row], form_offsets[row + 1], word_offsets[row]
        if row and form_numbers[row] != form_numbers[row - 1]:
            cached[:] = 0
        for i in range(start, stop):
            reading, letter, at = _reading(shapes, i, words, j), i - start, 0
            j += shapes[i] & 3
            while at < cached[letter] and cache[letter, at] != reading:
                at += 1
            if at == cached[letter]:
                at = min(at, _CACHED - 1)
                cached[letter], cache[letter, at] = at + 1, reading
                window, p_general, p_own = 1, _UNSEEN, _UNSEEN
                for offset in _GROWTH:
                    window = _grown(window, forms, start, stop, i + offset)
                    seen, seen_here = count_in(general, window), count_in(own, window)
                    if seen == 0 and seen_here == 0:
                        break
                    key, before = combine(~window, reading), p_general
                    used = count_in(general, key) if seen else 0.0
                    p_general = (used + _STRENGTH * p_general) / (seen + _STRENGTH)
                    used = count_in(own, key) if seen_here else 0.0
                    prior = 0.8 * min(p_own * (p_general / before) ** 0.5, 1.0) + 0.2 * p_own
                    p_own = (used + _STRENGTH * prior) / (seen_here + _STRENGTH)
                log_p[letter, at, 0] = np.log(p_general + 1e-6)
                log_p[letter, at, 1] = np.log(p_own + 1e-6)
            for table in range(2):
                found[2 * table, row] += log_p[letter, at, table]
                found[2 * table + 1, row] = min(found[2 * table + 1, row], log_p[letter, at, table])
    return found
