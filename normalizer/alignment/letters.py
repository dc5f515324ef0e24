"""Find the correspondences in pairs of words, by expectation maximization."""

from typing import NamedTuple

import numpy as np

from normalizer.alignment.spellings import LONGEST_WORD, Spellings, group_at
from normalizer.compiled.arrays import Array, in_threads, inlined, kernel, sums
from normalizer.compiled.strings import Strings
from normalizer.compiled.tables import Table, combine, count_in, open_table, slot_of, totals
from normalizer.letters import bare_codes

# Letters of the print, modern letters, and the weight of such a step before anything is known.
_OLD = np.array([1, 2, 1, 3, 1, 1])
_NEW = np.array([1, 1, 2, 1, 3, 0])
_PRIOR = np.array([1e-4, 1e-6, 1e-6, 1e-9, 1e-9, 1e-6])
_SHARED_LETTER = 300.0
_TRUST_IN_PRIOR = 0.003
# Left to itself, EM prefers few long steps, which do not carry over to new words.
_LONG_STEP = 0.2
_BAND = 5
# Not the number of threads, or sums would round differently from one computer to the next.
_BATCHES = 4
_TOTAL = 0x5EED
_MOST_CORRESPONDENCES = 300_000
# A step that fewer pairs than this share is taken for a mistake or a translation.
_RARE = 3.5


class Alignment(NamedTuple):
    spellings: Spellings
    is_spelling: Array
    counts: Table


def can_align(form: str, word: str) -> bool:
    return 0 < len(form) <= LONGEST_WORD and 0 < len(word) <= min(3 * len(form), LONGEST_WORD)


def align(forms: Strings, words: Strings, known: Table, rounds: int = 2) -> Alignment:
    """Align pairs that `can_align`, starting from the counts of an earlier alignment.

    `is_spelling` is false for pairs such as *Fares* → *Pérec*, too unlike to teach the channel.
    """
    batches = [
        (*forms.take(rows), *words.take(rows))
        for rows in np.array_split(np.arange(forms.size), _BATCHES)
    ]
    skeletons = [(bare_codes(batch[0]), bare_codes(batch[2])) for batch in batches]
    counts = Table.of()
    for _ in range(rounds):
        tables = known.slots, counts.slots
        expected = in_threads(
            lambda i: _expect(*batches[i], *skeletons[i], *tables),  # noqa: B023
            range(_BATCHES),
        )
        keys, weights = map(np.concatenate, zip(*(found[:2] for found in expected), strict=True))
        total = np.array([_TOTAL]), np.array([weights.sum()])
        counts = Table.of(totals(keys, weights), total, least=0.02)
    spellings = Spellings(forms, words, np.concatenate([shapes for _, _, shapes in expected]))

    steps = spellings.steps()
    used = combine(steps.originals, steps.moderns)
    # Among a handful of pairs, every step is rare.
    least = min(_RARE, (known.get(total[0]) + counts.get(total[0]))[0] / 1000)
    is_rare = (known.get(used) + counts.get(used) < least) & (steps.originals != steps.moderns)
    rare = sums(is_rare, steps.rows, forms.size)
    return Alignment(spellings, (rare < 2) | (rare < 0.3 * words.lengths), counts)


@inlined
def _share_a_letter(old: Array, i: int, new: Array, j: int, shape: int) -> bool:
    shared = False
    for x in range(_OLD[shape]):
        for y in range(_NEW[shape]):
            shared |= old[i + x] == new[j + y]
    return shared


@kernel
def _expect(
    forms: Array,
    form_offsets: Array,
    words: Array,
    word_offsets: Array,
    bare_forms: Array,
    bare_words: Array,
    known: Array,
    counts: Array,
) -> tuple[Array, Array, Array]:
    """One forward-backward pass: the expected count of each step, and the best path's shapes."""
    seen = open_table(min(_MOST_CORRESPONDENCES, 6 * len(forms) * LONGEST_WORD))
    expected, room = np.zeros(len(seen)), len(seen) * 2 // 3
    shapes = np.zeros(len(forms), np.uint8)
    size = LONGEST_WORD + 1
    weights, keys = np.empty((size, size, 6)), np.empty((size, size, 6), np.int64)
    forward, backward, best = np.empty((3, size, size))
    chosen = np.empty((size, size), np.int64)
    # The few pairs of a correction must not outweigh what is known.
    per_known = 1 / max(count_in(known, _TOTAL), 1)
    per_count = 1 / (count_in(counts, _TOTAL) + 1 + 2000 * (per_known < 1))
    for row in range(len(form_offsets) - 1):
        form, word = form_offsets[row], word_offsets[row]
        n, m = form_offsets[row + 1] - form, word_offsets[row + 1] - word
        forward[: n + 1, : m + 1] = best[: n + 1, : m + 1] = backward[: n + 1, : m + 1] = 0
        forward[0, 0] = best[0, 0] = backward[n, m] = 1
        for i in range(n):
            weights[i, : m + 1] = 0
            for j in range(m + 1):
                if forward[i, j] == 0 or abs(j - i * m / n) > _BAND:
                    continue
                for shape in range(6):
                    x, y = i + _OLD[shape], j + _NEW[shape]
                    if x > n or y > m or m - y > 3 * (n - x):
                        continue
                    key = combine(
                        group_at(forms, form + i, x - i), group_at(words, word + j, y - j)
                    )
                    weight = _PRIOR[shape] * _TRUST_IN_PRIOR
                    if _share_a_letter(bare_forms, form + i, bare_words, word + j, shape):
                        weight *= _SHARED_LETTER
                    if per_known == per_count == 1:
                        weight /= _TRUST_IN_PRIOR
                    weight += count_in(known, key) * per_known + count_in(counts, key) * per_count
                    # Scaled by the letters read, so that long words do not underflow.
                    weight *= 100.0 ** _OLD[shape] * (_LONG_STEP if shape else 1.0)
                    weights[i, j, shape], keys[i, j, shape] = weight, key
                    forward[x, y] += forward[i, j] * weight
                    if best[i, j] * weight >= best[x, y]:
                        best[x, y], chosen[x, y] = best[i, j] * weight, shape
        for i in range(n - 1, -1, -1):
            for j in range(m + 1):
                for shape in range(6):
                    if weights[i, j, shape]:
                        rest = weights[i, j, shape] * backward[i + _OLD[shape], j + _NEW[shape]]
                        backward[i, j] += rest
                        share = forward[i, j] * rest / forward[n, m]
                        if share > 0.003:
                            slot = slot_of(seen, keys[i, j, shape])
                            if seen[slot] or room:
                                room -= seen[slot] == 0
                                seen[slot] = keys[i, j, shape]
                                expected[slot] += share
        while n:
            shape = chosen[n, m]
            n, m = n - _OLD[shape], m - _NEW[shape]
            shapes[form + n] = 4 * _OLD[shape] + _NEW[shape]
    return seen[seen != 0], expected[seen != 0], shapes
