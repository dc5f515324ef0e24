"""The source model P(A): how likely a string is as a modern word.

A word is read letter by letter along a tree of the lexicon. At each letter it may leave the tree
for a letter 7-gram, so that *kediglen* or a rare name has a probability too, and a new ending on a
known stem a good one. Tree and n-gram are one automaton: a node that lacks the next letter pays
its back-off cost and follows its link to a shorter history.
"""

import heapq
from typing import Any, NamedTuple

import numpy as np

from normalizer.compiled.arrays import Array, inlined, kernel
from normalizer.compiled.strings import SPACE, Strings

ALPHABET = 63
EDGE, OTHER = 0, 1
ROOT, LETTERS_ALONE, FIRST_CHILD = 0, 1, 2
COST_UNIT = np.float32(1 / 12)
MOST_NODES = 2**24
_UNKNOWN_LETTER = np.float32(16)


class StoredSource(NamedTuple):
    """The n-grams' nodes by depth, then from `word_start` on the lexicon's.

    A node's children lie side by side. Costs are -log p / COST_UNIT.
    """

    alphabet: Array
    letters: Array
    children: Array
    links: Array
    costs: Array
    backoffs: Array
    word_start: int

    def is_sound(self) -> bool:
        small = self.letters, self.children, self.costs, self.backoffs
        return bool(
            all(a.dtype == np.uint8 and a.shape == self.links.shape for a in small)
            and self.alphabet.dtype == np.int32
            and self.links.dtype == np.uint32
            and self.alphabet.ndim == self.links.ndim == 1
            and FIRST_CHILD <= self.word_start < len(self.links) < MOST_NODES
            and len(self.alphabet) <= ALPHABET
            and self.alphabet.min() >= 0
            and self.alphabet.max() < 0x110000
            and self.letters.max() < ALPHABET
            and self.children[: self.word_start].sum() + FIRST_CHILD == self.word_start
            and self.children.sum() + FIRST_CHILD + 1 == len(self.links)
            and (self.links[1:] < np.arange(1, len(self.links), dtype=np.uint32)).all()
        )


class Source:
    def __init__(self, stored: StoredSource) -> None:
        self.alphabet = stored.alphabet
        self.word_start = stored.word_start
        self.nodes = _nodes(*stored[1:])
        self._codes = letter_codes(stored.alphabet)

    def codes(self, letters: Array) -> Array:
        return self._codes.take(letters, mode="clip")

    def log_p(self, words: Strings, lexicon: bool = True) -> Array:
        """Without the lexicon, this only asks whether the words are well formed."""
        start = self.word_start if lexicon else LETTERS_ALONE
        return _log_p(self.nodes, self.codes(words.letters), words.offsets, start)

    def complete(self, prefix: str, limit: int) -> list[str]:
        """The likeliest words of the lexicon that start with `prefix`."""
        found: list[str] = []
        waiting = [(0, "", self.word_start)]
        while waiting and len(found) < limit:
            cost, letters, node = heapq.heappop(waiting)
            if letters.endswith(" "):
                found.append(letters[:-1])
                continue
            mask, fields = self.nodes[node].tolist()
            codes = (code for code in range(ALPHABET) if mask >> code & 1)
            for child, code in enumerate(codes, fields & 0xFFFFFF):
                longer = letters + chr(self.alphabet[code])
                if code != OTHER and longer.startswith(prefix[: len(longer)]):
                    step = int(self.nodes[child, 1]) >> 48 & 0xFF
                    heapq.heappush(waiting, (cost + step, longer, child))
        return found


def letter_codes(alphabet: Array) -> Array:
    """A look-up from code points to the alphabet, for `take` in its `clip` mode."""
    codes = np.full(max(alphabet.max(), SPACE) + 2, OTHER, np.uint8)
    codes[alphabet] = np.arange(len(alphabet))
    return codes


@inlined
def _bits_set(mask: int) -> Any:
    bits: Any = np.uint64(mask)
    bits -= bits >> np.uint64(1) & np.uint64(0x5555555555555555)
    pairs = np.uint64(0x3333333333333333)
    bits = (bits & pairs) + (bits >> np.uint64(2) & pairs)
    bits = bits + (bits >> np.uint64(4)) & np.uint64(0x0F0F0F0F0F0F0F0F)
    return np.int64(bits * np.uint64(0x0101010101010101) >> np.uint64(56))


@inlined
def advance(nodes: Array, node: int, code: int) -> tuple[int, Any]:
    """The node after one more letter, and -log P(letter | the letters so far)."""
    cost = 0
    while node != ROOT and not nodes[node, 0] >> code & 1:
        cost += nodes[node, 1] >> 56 & 0xFF
        node = nodes[node, 1] >> 24 & 0xFFFFFF
    unknown = np.float32(0)
    if nodes[node, 0] >> code & 1:
        node = (nodes[node, 1] & 0xFFFFFF) + _bits_set(nodes[node, 0] & (1 << code) - 1)
        cost += nodes[node, 1] >> 48 & 0xFF
    else:
        unknown = _UNKNOWN_LETTER
    return node, np.float32(cost) * COST_UNIT + unknown


@kernel
def _nodes(
    letters: Array, children: Array, links: Array, costs: Array, backoffs: Array, word_start: int
) -> Array:
    """Sixteen bytes a node: a mask of its children's letters; first child, link and costs."""
    nodes = np.empty((len(letters), 2), np.int64)
    first = FIRST_CHILD
    for node in range(len(letters)):
        first += node == word_start
        mask = 0
        for child in range(first, first + children[node]):
            mask |= 1 << np.int64(letters[child])  # type: ignore[assignment]
        paid = np.int64(costs[node]) | np.int64(backoffs[node]) << 8
        nodes[node, 0], nodes[node, 1] = mask, first | np.int64(links[node]) << 24 | paid << 48
        first += np.int64(children[node])  # type: ignore[assignment]
    return nodes


@kernel
def _log_p(nodes: Array, codes: Array, offsets: Array, start: int) -> Array:
    log_p = np.empty(len(offsets) - 1, np.float32)
    for row in range(len(log_p)):
        node, total = start, np.float32(0)
        for i in range(offsets[row], offsets[row + 1]):
            node, cost = advance(nodes, node, np.int64(codes[i]))  # type: ignore[arg-type]
            total += cost
            if codes[i] == EDGE:
                node = start
        log_p[row] = -total - advance(nodes, node, EDGE)[1]
    return log_p
