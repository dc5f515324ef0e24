"""Score each reading of each span among its neighbours, so that one lattice decides both."""

from typing import NamedTuple

import numpy as np

from normalizer.compiled.arrays import Array, columns, offsets_of, owners, ranges, sums
from normalizer.compiled.tables import Table, combine
from normalizer.pieces import Pieces
from normalizer.ranking.forms import NOISY_CHANNEL, WINDOW
from normalizer.ranking.lattice import Lattice
from normalizer.ranking.spans import Options, Spans
from normalizer.speller import Speller
from normalizer.usage import TOTAL, Edges, Fact, key

# Less likely readings are not scored in context; they share the row of "none of these".
LEAST_P = 0.003


class Described(NamedTuple):
    """Each span has a row for each reading in play, and a last row for all the others."""

    lattice: Lattice
    spans: Spans
    reading: Array
    is_rest: Array
    features: Array
    base: Array


class Context:
    def __init__(self, speller: Speller, pieces: Pieces, options: Options) -> None:
        self.speller, self.pieces, self.options = speller, pieces, options
        readings = options.readings
        self.edges = Edges.of(readings.words)
        form = owners(readings.offsets)
        in_play = readings.p >= LEAST_P
        in_play[readings.offsets[:-1]] = True
        self.in_play = sums(in_play, form, len(readings.p_none)).astype(np.int64)
        self.p_rest = readings.p_none + sums(readings.p * ~in_play, form, len(readings.p_none))

    def describe(self, chunk: slice) -> Described:
        pieces, readings = self.pieces.part(chunk), self.options.readings
        within = slice(*np.searchsorted(self.options.spans.first, [chunk.start, chunk.stop]))
        spans = Spans(*(column[within] for column in self.options.spans))
        lattice = Lattice(
            spans.first - chunk.start,
            spans.stop - chunk.start,
            offsets_of(self.in_play[spans.form] + 1),
        )
        span = owners(lattice.offsets)
        form, first, stop = spans.form[span], lattice.first[span], lattice.stop[span]
        best = readings.offsets[form]
        reading = ranges(readings.offsets[spans.form], np.diff(lattice.offsets))
        is_rest = reading - best == self.in_play[form]
        reading[is_rest] = best[is_rest]
        alone = np.log(np.where(is_rest, self.p_rest[form], readings.p[reading]) + 1e-9)

        piece_best = readings.offsets[pieces.form]
        gap_scores = self.options.gap_scores[chunk]
        is_join = stop - first > 1

        def over_pieces(values: Array) -> Array:
            total = values[first].copy()
            for i in range(1, int((stop - first).max(initial=0))):
                total += np.where(first + i < stop, values.take(first + i, mode="clip"), 0)
            return total

        as_pieces = readings.words.joined(
            piece_best[ranges(lattice.first, lattice.stop - lattice.first)],
            offsets_of(lattice.stop - lattice.first),
        ).hashes()
        features = [
            alone,
            is_rest,
            np.log(readings.p[best]),
            np.log(readings.p_none[form]),
            *readings.traits[:, reading],
            stop - first,
            is_join,
            spans.joining[span],
            gap_scores[first - 1],
            gap_scores[stop - 1],
            is_join
            * (
                readings.traits[NOISY_CHANNEL, reading]
                - over_pieces(readings.traits[NOISY_CHANNEL, piece_best])
            ),
            is_join
            * (readings.traits[WINDOW, reading] - over_pieces(readings.traits[WINDOW, piece_best])),
            is_join * over_pieces(np.log(readings.p[piece_best])),
            is_join * (as_pieces[span] == self.edges.first[reading]),
            is_join * (over_pieces(pieces.before_line + 0) - pieces.before_line[stop - 1]),
            np.full(len(first), self.speller.adaptation.mixture.any()),
            pieces.is_capital[first],
            pieces.opens_sentence[first],
            pieces.before_mark[first - 1],
            pieces.before_mark[stop - 1],
        ]
        own = self.edges.take(reading)
        # Beyond the chunk's ends stands a word that no table has.
        around = Edges(*(np.pad(column[piece_best], 2) for column in self.edges))
        left, right = around.take(first + 1), around.take(stop + 2)
        far_left, far_right = around.take(first), around.take(stop + 3)
        marks = pieces.before_mark[first - 1], pieces.before_mark[stop - 1]
        statistics = self.speller.statistics
        best_row = lattice.offsets[span]
        for table, full in (statistics.historical, True), (statistics.modern, False):
            fits = _fit(table, own, left, right, *marks)
            if full:
                fits += _far_fit(table, own, far_left, left, right, far_right)
            features += fits
            features += [fit - fit[best_row] for fit in fits[::2]]
        capitals = statistics.historical.get(key(Fact.CAPITAL_INSIDE, own.first))
        features.append((capitals + 0.1) / (statistics.historical.get(own.first) + 0.5))
        capitals = statistics.modern.get(key(Fact.CAPITAL_INSIDE, own.first))
        features.append((capitals + 0.1) / (statistics.modern.get(own.first) + 0.5))
        return Described(
            lattice, spans, reading, is_rest, columns(features), alone + spans.joining[span]
        )


def _surprise(table: Table, pair: Array, expected: Array) -> list[Array]:
    """How much oftener than by chance two things were seen together, and how often."""
    seen = table.get(pair)
    return [np.log((seen + 0.3) / (expected + 0.3)), np.log1p(seen)]


def _fit(
    table: Table, own: Edges, left: Edges, right: Edges, after_mark: Array, before_mark: Array
) -> list[Array]:
    total = table.get(TOTAL)[0] + 1
    fits = []
    for one, other in (left, own), (own, right):
        for a in one.last, one.last_ending:
            share = table.get(a) / total
            for b in other.first, other.first_ending:
                fits += _surprise(table, combine(a, b), share * table.get(b))
    for a, b in (own.last, right.initial), (left.final, own.first), (left.last, own.initial):
        fits += _surprise(table, combine(a, b), table.get(a) * table.get(b) / total)
    share = table.get(key(Fact.BEFORE_MARK, TOTAL))[0] / total
    for fact, word, is_there in (
        (Fact.AFTER_MARK, own.first, after_mark),
        (Fact.BEFORE_MARK, own.last, before_mark),
    ):
        rate = np.minimum((table.get(key(fact, word)) + 2 * share) / (table.get(word) + 2), 0.995)
        fits += [np.log(np.where(is_there, rate, 1 - rate) + 1e-4), rate]
    return fits


def _far_fit(
    table: Table, own: Edges, far_left: Edges, left: Edges, right: Edges, far_right: Edges
) -> list[Array]:
    total = table.get(TOTAL)[0] + 1
    fits = []
    for a, b in (far_left.last, own.first_ending), (own.last_ending, far_right.first):
        expected = table.get(a) * table.get(b) / total
        fits += _surprise(table, key(Fact.TWO_APART, combine(a, b)), expected)
    return fits
