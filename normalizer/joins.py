"""Count how often a gap of the print was closed, by what stood on its two sides."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from normalizer.compiled.arrays import Array
from normalizer.compiled.strings import Strings
from normalizer.compiled.tables import combine, find
from normalizer.memory import Keyed, Remembered
from normalizer.usage import Edges

ANY_PRINT = -1


class Sides(NamedTuple):
    """Hashes of the print's forms and of the modern words beside each gap."""

    left_form: Array
    right_form: Array
    left: Edges
    right: Edges

    def views(self) -> list[Array]:
        """The ways in which one gap can resemble another."""
        left, right = self.left, self.right
        views = [
            combine(self.left_form, self.right_form),
            combine(left.last, right.first),
            combine(left.last, right.first_ending),
            combine(left.last_ending, right.first),
            self.left_form,
            self.right_form,
            left.last,
            right.first,
        ]
        return [combine(number, view) for number, view in enumerate(views)]


def key(views: Array, is_joined: Array | bool, layer: Array | int = ANY_PRINT) -> Array:
    return combine(2 * layer + is_joined, views)  # type: ignore[no-any-return]


class GapCounts(NamedTuple):
    views: Array
    is_joined: Array
    layers: Array
    counts: Array

    def weighted(self, layer_weights: Array) -> tuple[Array, Array]:
        return key(self.views, self.is_joined), self.counts * layer_weights[self.layers]

    def by_layer(self) -> tuple[Array, Array]:
        return key(self.views, self.is_joined, self.layers), self.counts

    def ever_joined(self) -> "GapCounts":
        """Most pairs are never joined, and the word counts already say so."""
        kept = find(self.views[self.is_joined], self.views) >= 0
        return GapCounts(*(column[kept] for column in self))


def count_gaps(layers: Sequence[Keyed], remembered: Remembered) -> GapCounts:
    gaps = [
        (left[0].rpartition(" ")[2], right[0].partition(" ")[0], left[1], right[1], 0, layer, count)
        for layer, keyed in enumerate(layers)
        for (left, right), count in keyed.neighbours.items()
    ]
    memory = remembered.memory
    is_join = np.array([" " in form for form in remembered.spaced_forms], bool)
    rows = np.flatnonzero(is_join & memory.is_spelling)
    joined = memory.take(rows)
    shapes, offsets = joined.spellings.shapes.tobytes(), joined.spellings.forms.offsets.tolist()
    for i, word in enumerate(joined.spellings.words.to_list()):
        forms = remembered.spaced_forms[rows[i]].split()
        places = [0, *accumulate(shape & 3 for shape in shapes[offsets[i] : offsets[i + 1]])]
        cuts = [places[cut] for cut in accumulate(map(len, forms), initial=0)]
        words = [word[start:stop].strip("- ") for start, stop in pairwise(cuts)]
        gaps += [
            (*sides, *readings, 1, joined.layers[i], joined.counts[i])
            for sides, readings in zip(pairwise(forms), pairwise(words), strict=True)
        ]
    left_forms, right_forms, lefts, rights = (
        Strings.of([gap[i] for gap in gaps]) for i in range(4)
    )
    views = Sides(
        left_forms.hashes(), right_forms.hashes(), Edges.of(lefts), Edges.of(rights)
    ).views()
    is_joined, layer, count = (
        np.tile(np.array([gap[i] for gap in gaps], np.int64), len(views)) for i in range(4, 7)
    )
    return GapCounts(np.concatenate(views), is_joined > 0, layer, count)
