"""Counts of anything that can be hashed, at four bytes each."""

from typing import Any, NamedTuple, Self

import numpy as np
from numba.extending import register_jitable

from normalizer.compiled.arrays import Array, inlined, kernel

# A slot holds 20 bits of its key and a count on a logarithmic scale, good to 0.3%.
_COUNT_BITS = 12
_COUNT_MASK = 2**_COUNT_BITS - 1
_STEPS_AN_OCTAVE = 128
_LOWEST_OCTAVE = -8
_COUNTS = np.exp2(np.arange(2**_COUNT_BITS) / _STEPS_AN_OCTAVE + _LOWEST_OCTAVE).astype(np.float32)
_LOAD = 0.7
_ODD = np.int64(-0x61C8864680B583EB), np.int64(-0x40A7B892E31B1A47)


@register_jitable
def combine(first: Any, second: Any) -> Any:
    """One 64-bit hash of two integers, or of two arrays of them."""
    mixed = np.multiply(np.multiply(first, _ODD[0]) ^ second ^ 0x2545F491, _ODD[1])
    return mixed ^ (mixed >> 32 & 0xFFFFFFFF)


@inlined
def _home(key: int, size: int) -> int:
    return (key & 0x7FFFFFFF) * size >> 31


@inlined
def _fingerprint(key: int) -> int:
    return key >> 40 & 0xFFFFF


@inlined
def count_in(slots: Array, key: int) -> Any:
    slot = _home(key, len(slots))
    while slots[slot]:
        if slots[slot] >> _COUNT_BITS == _fingerprint(key):
            return _COUNTS[slots[slot] & _COUNT_MASK]
        slot = slot + 1 if slot + 1 < len(slots) else 0
    return np.float32(0)


@inlined
def slot_of(keys: Array, key: int) -> int:
    """Where a key is or would go, in an open table whose size is a power of two."""
    slot = key & len(keys) - 1
    while keys[slot] != key and keys[slot] != 0:
        slot = slot + 1 & len(keys) - 1
    return slot


@inlined
def open_table(entries: int) -> Array:
    size = 4
    while size < entries * 1.5 + 2:
        size *= 2
    return np.zeros(size, np.int64)


@kernel
def intern(keys: Array) -> tuple[Array, Array]:
    """Number distinct keys as they appear: each key's number, and each number's first place."""
    numbers = np.empty(len(keys), np.int64)
    firsts = np.empty(len(keys), np.int64)
    table = open_table(min(len(keys), 4096))
    held = np.empty(len(table), np.int32)
    found = 0
    for i, key in enumerate(keys):
        slot = slot_of(table, key)
        if table[slot]:
            numbers[i] = held[slot]
            continue
        table[slot], held[slot], numbers[i], firsts[found] = key, found, found, i
        found += 1
        if found * 3 > len(table) * 2:
            table = open_table(found * 3)
            held = np.empty(len(table), np.int32)
            for number in range(found):
                slot = slot_of(table, keys[firsts[number]])
                table[slot], held[slot] = keys[firsts[number]], number
    return numbers, firsts[:found].copy()


@kernel
def find(known: Array, keys: Array) -> Array:
    """Each key's place among the known ones, or -1."""
    table = open_table(2 * len(known))
    places = np.full(len(table), -1)
    for place, key in enumerate(known):
        slot = slot_of(table, key)
        table[slot], places[slot] = key, place
    found = np.empty(len(keys), np.int64)
    for i, key in enumerate(keys):
        found[i] = places[slot_of(table, key)]
    return found


@kernel
def _fill(keys: Array, counts: Array) -> Array:
    slots = np.zeros(int(len(keys) / _LOAD) + 2, np.uint32)
    for i, key in enumerate(keys):
        slot = _home(key, len(slots))
        while slots[slot]:
            slot = slot + 1 if slot + 1 < len(slots) else 0
        code = round((np.log2(counts[i]) - _LOWEST_OCTAVE) * _STEPS_AN_OCTAVE)
        slots[slot] = _fingerprint(key) << _COUNT_BITS | min(max(code, 1), _COUNT_MASK)
    return slots


@kernel
def _look_up(slots: Array, keys: Array) -> Array:
    counts = np.empty(len(keys), np.float32)
    for i, key in enumerate(keys):
        counts[i] = count_in(slots, key)
    return counts


def totals(keys: Array, weights: Array | None = None) -> tuple[Array, Array]:
    """The distinct keys, and the summed weight of each."""
    numbers, firsts = intern(keys)
    return keys[firsts], np.bincount(numbers, weights, len(firsts)).astype(np.float64)


class Table(NamedTuple):
    slots: Array

    @classmethod
    def of(cls, *counted: tuple[Array, Array], least: float = 2.0**_LOWEST_OCTAVE) -> Self:
        """From `(keys, counts)` in which no key is repeated, as `totals` gives them."""
        keys = np.concatenate([np.zeros(0, np.int64), *(keys for keys, _ in counted)])
        counts = np.concatenate([np.zeros(0), *(counts for _, counts in counted)])
        kept = counts >= least
        return cls(_fill(keys[kept], counts[kept]))

    def get(self, keys: Array) -> Array:
        return _look_up(self.slots, keys)

    def is_sound(self) -> bool:
        return self.slots.dtype == np.uint32 and self.slots.ndim == 1 and not self.slots.all()
