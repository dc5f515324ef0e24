"""Correspondences that a person added, forbade or fixed."""

from collections.abc import Sequence
from itertools import accumulate

import numpy as np

from normalizer.alignment.spellings import Spellings, pack
from normalizer.channel import Channel, Groups
from normalizer.compiled.arrays import Array
from normalizer.compiled.strings import Strings
from normalizer.knowledge import Rule, RuleKind
from normalizer.letters import bare, group_key

_ADDED_P = 0.3


class Rules:
    def __init__(self, rules: Sequence[Rule], kept_variants: str) -> None:
        self.of_kind: dict[RuleKind, list[tuple[str, str]]] = {kind: [] for kind in RuleKind}
        for rule in rules:
            groups = group_key(rule.original, kept_variants), group_key(rule.modern)
            self.of_kind[rule.kind].append(groups)
        self.fixed = dict(sorted(self.of_kind[RuleKind.FIX], key=lambda rule: -len(rule[0])))

    def floors(self) -> dict[Groups, float]:
        """The least probability of each added or fixed correspondence."""
        wanted = [*self.of_kind[RuleKind.ADD], *self.fixed.items()]
        return {(pack(original), pack(modern)): _ADDED_P for original, modern in wanted}

    def bind(self, channel: Channel) -> Channel:
        channel = channel.at_least(self.floors())
        allowed = np.ones(len(channel.p) + 1, bool)
        for original, modern in self.fixed.items():
            allowed[:-1] &= (channel.originals != pack(original)) | (
                channel.moderns == pack(modern)
            )
        forbidden = self.of_kind[RuleKind.FORBID]
        allowed[channel.rows_of((pack(old), pack(new)) for old, new in forbidden)] = False
        return channel.take(allowed[:-1])

    def fixed_lengths(self, forms: Strings) -> Array:
        """Beside each letter that opens a fixed group, the group's length."""
        lengths = np.zeros(len(forms.letters), np.uint8)
        if self.fixed:
            for form, offset in zip(forms.to_list(), forms.offsets.tolist(), strict=False):
                for start, original in self._fixed_in(form):
                    lengths[offset + start] = len(original)
        return lengths

    def allow(self, spellings: Spellings) -> Array:
        """Which readings obey, however their letters happen to be grouped."""
        allowed = np.ones(spellings.size, bool)
        forbidden = self.of_kind[RuleKind.FORBID]
        if not self.fixed and not forbidden:
            return allowed
        shapes, offsets = spellings.shapes.tobytes(), spellings.forms.offsets.tolist()
        pairs = zip(spellings.forms.to_list(), spellings.words.to_list(), strict=True)
        for row, (form, word) in enumerate(pairs):
            shape = shapes[offsets[row] : offsets[row + 1]]
            allowed[row] = all(
                _reading(form, word, shape, start, original) == self.fixed[original]
                for start, original in self._fixed_in(form)
            ) and not any(
                _reading(form, word, shape, start, original) == modern
                for original, modern in forbidden
                if original in form
                for start in range(len(form))
                if form.startswith(original, start)
            )
        return allowed

    def _fixed_in(self, form: str) -> list[tuple[int, str]]:
        """Fixed groups from left to right, the longest first where two start together."""
        present = [original for original in self.fixed if original in form]
        found: list[tuple[int, str]] = []
        for start in range(len(form) if present else 0):
            if not found or start >= found[-1][0] + len(found[-1][1]):
                found += [(start, group) for group in present if form.startswith(group, start)][:1]
        return found


def _reading(form: str, word: str, shapes: bytes, start: int, original: str) -> str | None:
    """What the letters at `start` stand for, or None if they are part of a larger group.

    A neighbour that shares their step but stands for itself is peeled off, so that reading *ewl* as
    *e* → *ö* and *wl* → *l* does not get round a rule about *ew*.
    """
    stop = start + len(original)
    first, last = start, stop
    while not shapes[first]:
        first -= 1
    while last < len(form) and not shapes[last]:
        last += 1
    places = [0, *accumulate(shape & 3 for shape in shapes)]
    modern, before, after = word[places[first] : places[last]], form[first:start], form[stop:last]
    inner = modern[len(before) : len(modern) - len(after)]
    return inner if bare(before + inner + after) == bare(modern) else None
