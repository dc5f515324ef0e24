"""Count how often a gap of the print was closed, by what stood on its two sides."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from normalizer.compiled.arrays import Array
from normalizer.compiled.strings import Strings
from normalizer.compiled.tables import combine, find
from normalizer.knowledge import Pair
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
    return combine(2 * layer + is_joined, views)


class GapCounts(NamedTuple):
    views: Array
    is_joined: Array
    layers: Array
    counts: Array

    def weighted(self, layer_weights: Array) -> tuple[Array, Array]:
        return key(self.views, self.is_joined), self.counts * layer_weights[self.layers]

    def by_layer(self) -> tuple[Array, Array]:
        return key(self.views, self.is_joined, self.layers), self.counts

    def ever_joined(self) -> GapCounts:
        """Most pairs are never joined, and the word counts already say so."""
        kept = find(self.views[self.is_joined], self.views) >= 0
        return GapCounts(*(column[kept] for column in self))


def count_gaps(layers: Sequence[Keyed], remembered: Remembered) -> GapCounts:
    units: list[Pair] = []
    # A row for each gap: the units on its two sides, its count, its layer, and if it was closed.
    blocks = []
    for layer, keyed in enumerate(layers):
        rows = keyed.neighbours + np.array([len(units), len(units), 0])
        blocks.append(np.hstack([rows, np.tile([layer, 0], (len(rows), 1))]))
        units += keyed.keys
    closed = []
    for pieces, layer, count in _joined_pieces(remembered):
        places = range(len(units), len(units) + len(pieces))
        closed += [(*sides, count, layer, 1) for sides in pairwise(places)]
        units += pieces
    gaps = np.vstack([*blocks, np.array(closed, np.int64).reshape(-1, 5)])

    left, right = gaps[:, 0], gaps[:, 1]
    words = Edges.of(Strings.of([word for _, word in units]))
    forms = Edges.of(Strings.of([form for form, _ in units]))
    views = Sides(forms.last[left], forms.first[right], words.take(left), words.take(right)).views()
    counts, layer_of, is_joined = (np.tile(column, len(views)) for column in gaps.T[2:])
    return GapCounts(np.concatenate(views), is_joined > 0, layer_of, counts)


def _joined_pieces(remembered: Remembered) -> Iterator[tuple[list[Pair], int, int]]:
    """Each join cut into its pieces and what they became, with its layer and its count."""
    is_join = np.array([" " in form for form in remembered.spaced_forms], bool)
    rows = np.flatnonzero(is_join & remembered.memory.is_spelling)
    joined = remembered.memory.take(rows)
    shapes, offsets = joined.spellings.shapes.tobytes(), joined.spellings.forms.offsets.tolist()
    for i, word in enumerate(joined.spellings.words.to_list()):
        forms = remembered.spaced_forms[rows[i]].split()
        places = [0, *accumulate(shape & 3 for shape in shapes[offsets[i] : offsets[i + 1]])]
        cuts = [places[cut] for cut in accumulate(map(len, forms), initial=0)]
        words = [word[start:stop].strip("- ") for start, stop in pairwise(cuts)]
        yield list(zip(forms, words, strict=True)), int(joined.layers[i]), int(joined.counts[i])
