"""Beam search for the modern words with the highest P(B|A) P(A)."""

from typing import NamedTuple

import numpy as np

from normalizer.alignment.spellings import LONGEST_WORD, Spellings, group_at, group_letters
from normalizer.channel import LEAST_P, Channel
from normalizer.compiled.arrays import Array, inlined, kernel, offsets_of
from normalizer.compiled.strings import EMPTY_HASH, SPACE, Strings
from normalizer.compiled.tables import Table, combine, count_in, open_table, slot_of
from normalizer.source import EDGE, OTHER, Source, advance

# A letter costs at most this along a word that people added to the lexicon.
ADDED_LETTER_COST = 1.3
_COPY_COST = -np.log(LEAST_P)
_NODE, _HASH, _CODE, _FROM, _OPTION, _ADDED = range(6)


class Beam(NamedTuple):
    """At most `width` readings of each prefix, none worse than the best by more than `margin`."""

    width: int
    margin: float
    results: int


class Found(NamedTuple):
    spellings: Spellings
    rows: Array
    log_p: Array


class Search:
    def __init__(
        self,
        channel: Channel,
        source: Source,
        added: Table,
        directness: float = 0.0,
        weight: float = 1.0,
    ) -> None:
        """`added` holds the prefixes of further words, each word closed by a space.

        `directness` is the weight of P(modern | original), which keeps a rare word's plain reading
        in the beam beside the common words that it resembles. `weight` is the channel's, against
        the source model's.
        """
        original = np.unique(channel.originals, return_inverse=True)[1]
        uses = channel.counts + 10 * channel.p
        indirect = -directness * np.log(uses / np.bincount(original, uses)[original])
        cheapest = -np.log(channel.p_in_context.max(axis=1))
        order = np.lexsort((channel.moderns, cheapest + indirect, channel.originals))
        order = order[cheapest[order] < _COPY_COST]
        indirect = indirect[order].astype(np.float32)
        self._originals, starts = np.unique(channel.originals[order], return_index=True)
        self._starts = np.append(starts, len(order))
        self._letters = group_letters(channel.moderns[order])
        self._codes = np.where(self._letters, source.codes(self._letters).astype(np.int64), -1)
        self._cheapest = weight * (cheapest[order] + indirect)
        self._costs = weight * (indirect[:, None] - np.log(channel.p_in_context[order]))
        self._source, self._added = source, added

    def run(self, forms: Strings, beam: Beam, fixed: Array | None = None) -> Found:
        """`fixed` runs beside the letters: how many of them, from here, must be read as one."""
        if fixed is None:
            fixed = np.zeros(len(forms.letters), np.uint8)
        rows, log_p, letters, lengths, shapes = _search(
            *forms,
            fixed,
            self._originals,
            self._starts,
            self._letters,
            self._codes,
            self._cheapest,
            self._costs,
            self._source.nodes,
            self._source.word_start,
            self._added.slots,
            beam.width,
            beam.margin,
            beam.results,
        )
        words = Strings(letters, offsets_of(lengths))
        return Found(Spellings(forms.take(rows), words, shapes), rows, log_p)


@inlined
def _read(
    nodes: Array, start: int, added: Array, node: int, word: int, on_added: int, code: int
) -> tuple[int, int, float]:
    """One letter under the source model; `word` is the hash of the word so far, with it."""
    node, cost = advance(nodes, node, code)
    if on_added:
        on_added = count_in(added, word) > 0
        if on_added:
            cost = min(cost, np.float32(ADDED_LETTER_COST))
    return (start if code == EDGE else node), on_added, cost


@kernel
def _search(
    forms: Array,
    offsets: Array,
    fixed: Array,
    originals: Array,
    starts: Array,
    letters: Array,
    codes: Array,
    cheapest: Array,
    costs: Array,
    nodes: Array,
    word_start: int,
    added: Array,
    width: int,
    margin: float,
    results: int,
) -> tuple[Array, Array, Array, Array, Array]:
    most = (len(offsets) - 1) * results
    rows, lengths = np.empty((2, most), np.int64)
    log_p = np.empty(most, np.float32)
    out_letters = np.empty(3 * len(forms) * results, np.int32)
    out_shapes = np.zeros(len(forms) * results, np.uint8)
    found = written = shaped = 0

    index = open_table(2 * len(originals))
    place_of = np.full(len(index), -1)
    for place, original in enumerate(originals):
        slot = slot_of(index, combine(0, original))
        index[slot], place_of[slot] = combine(0, original), place

    # Row i holds the readings of the first i letters, cheapest first.
    paid = np.empty((LONGEST_WORD + 1, width), np.float32)
    states = np.empty((LONGEST_WORD + 1, width, 6), np.int64)
    held = np.empty(LONGEST_WORD + 1, np.int64)
    limit = np.empty(LONGEST_WORD + 1, np.float32)
    backwards = np.empty(3 * LONGEST_WORD, np.int32)
    for row in range(len(offsets) - 1):
        form, n = offsets[row], offsets[row + 1] - offsets[row]
        held[: n + 1], limit[: n + 1] = 0, np.inf
        held[0], paid[0, 0] = 1, 0
        states[0, 0, _NODE], states[0, 0, _HASH], states[0, 0, _CODE] = word_start, EMPTY_HASH, EDGE
        states[0, 0, _ADDED] = len(added) > 2
        for i in range(n):
            for length in range(1, min(3, n - i) + 1):
                if fixed[form + i] and length != fixed[form + i]:
                    continue
                if length > 1 and fixed[form + i + length - 1]:
                    break
                end = i + length
                place = place_of[slot_of(index, combine(0, group_at(forms, form + i, length)))]
                first, stop = (starts[place], starts[place + 1]) if place >= 0 else (0, 0)
                for h in range(held[i]):
                    context = 2 * states[i, h, _CODE] + (end == n)
                    # After the last option comes the letter itself, if nothing else would do.
                    for option in range(first, stop + (length == 1)):
                        is_copy = option == stop
                        if is_copy and held[end]:
                            break
                        if not is_copy and paid[i, h] + cheapest[option] >= limit[end]:
                            break
                        cost = paid[i, h] + np.float32(
                            _COPY_COST if is_copy else costs[option, context]
                        )
                        node, word, code = states[i, h, _NODE], states[i, h, _HASH], context >> 1
                        on_added = states[i, h, _ADDED]
                        for k in range(1 if is_copy else 3):
                            if cost >= limit[end] or (not is_copy and codes[option, k] < 0):
                                break
                            code = OTHER if is_copy else codes[option, k]
                            word = combine(word, forms[form + i] if is_copy else letters[option, k])
                            node, on_added, step = _read(
                                nodes, word_start, added, node, word, on_added, code
                            )
                            cost += step + (np.inf if code == EDGE == context >> 1 and not k else 0)
                        if end == n and cost < limit[end]:
                            closed = combine(word, SPACE)
                            cost += _read(nodes, word_start, added, node, closed, on_added, EDGE)[2]
                            cost += np.inf if code == EDGE else 0
                        if cost >= limit[end]:
                            continue

                        at = 0
                        while at < held[end] and states[end, at, _HASH] != word:
                            at += 1
                        if at < held[end] and paid[end, at] <= cost:
                            continue
                        if at == held[end]:
                            held[end] = min(at + 1, width)
                            at = held[end] - 1
                        while at and paid[end, at - 1] > cost:
                            paid[end, at] = paid[end, at - 1]
                            for field in range(6):
                                states[end, at, field] = states[end, at - 1, field]
                            at -= 1
                        paid[end, at] = cost
                        states[end, at, _NODE], states[end, at, _HASH] = node, word
                        states[end, at, _CODE], states[end, at, _ADDED] = code, on_added
                        states[end, at, _FROM] = i * width + h
                        states[end, at, _OPTION] = -1 if is_copy else option
                        limit[end] = paid[end, 0] + margin
                        if held[end] == width:
                            limit[end] = min(limit[end], paid[end, width - 1])
            while held[i + 1] and paid[i + 1, held[i + 1] - 1] > paid[i + 1, 0] + margin:
                held[i + 1] -= 1

        for best in range(min(held[n], results) if n else 0):
            end, h, size = n, best, 0
            while end:
                option, before = states[end, h, _OPTION], size
                i, h = divmod(states[end, h, _FROM], width)
                for k in range(2 if option >= 0 else 0, -1, -1):
                    backwards[size] = letters[option, k] if option >= 0 else forms[form + i]
                    size += backwards[size] != 0
                out_shapes[shaped + i] = 4 * (end - i) + size - before
                end = i
            for k in range(size):
                out_letters[written + k] = backwards[size - 1 - k]
            rows[found], lengths[found], log_p[found] = row, size, -paid[n, best]
            found, written, shaped = found + 1, written + size, shaped + n
    return rows[:found], log_p[:found], out_letters[:written], lengths[:found], out_shapes[:shaped]
