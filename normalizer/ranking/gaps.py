"""How likely each gap of the print is to lie inside a modern word: a first, cheap look."""

import numpy as np

from normalizer import joins
from normalizer.compiled.arrays import Array, columns, sums
from normalizer.compiled.tables import combine
from normalizer.pieces import Pieces
from normalizer.ranking.forms import CHANNEL, NOISY_CHANNEL, Readings
from normalizer.speller import Speller
from normalizer.usage import Edges

BASE_SCORE = -3.0


def describe(speller: Speller, pieces: Pieces, readings: Readings) -> Array:
    """Features of the gap after each piece that `may_join`."""
    statistics, adaptation = speller.statistics, speller.adaptation
    gaps = np.flatnonzero(pieces.may_join)
    left_form, right_form = pieces.form[gaps], pieces.form[gaps + 1]
    left, right = readings.offsets[left_form], readings.offsets[right_form]
    left_words, right_words = readings.words.take(left), readings.words.take(right)
    sides = joins.Sides(
        pieces.forms.take(left_form).hashes(),
        pieces.forms.take(right_form).hashes(),
        Edges.of(left_words),
        Edges.of(right_words),
    )

    features = []
    for view in sides.views():
        for is_joined in False, True:
            anywhere = joins.key(view, is_joined)
            own = 3 * speller.taught.gaps.get(anywhere)
            for layer in np.flatnonzero(adaptation.mixture).tolist():
                in_print = statistics.gaps.get(joins.key(view, is_joined, layer))
                own += adaptation.mixture[layer] * in_print
            features += [np.log(statistics.gaps.get(anywhere) + 0.2), np.log(own + 0.2)]

    both = np.stack([left, right], axis=1).ravel()
    as_one = readings.words.joined(both, np.arange(0, len(both) + 1, 2))
    word, pair = as_one.hashes(), combine(sides.left.last, sides.right.first)
    printed = pieces.joined_forms(gaps, gaps + 2).hashes()
    places, rows = statistics.recall.rows(printed)
    in_lexicon = statistics.source.log_p(as_one)
    apart = sum(
        readings.traits[NOISY_CHANNEL, side] - readings.traits[CHANNEL, side]
        for side in (left, right)
    )
    counts = [
        *(
            table.get(key)
            for table in (statistics.historical, statistics.modern)
            for key in (word, pair)
        ),
        speller.taught.words.get(word),
        sums(statistics.memory.counts[rows], places, len(gaps)),
        adaptation.forms.get(printed),
        adaptation.forms.get(combine(sides.left_form, sides.right_form)),
    ]
    features += [np.log(count + 0.2) for count in counts]
    for form, row in (left_form, left), (right_form, right):
        features += [
            *readings.traits[:, row],
            np.log(readings.p[row]),
            np.log(readings.p_none[form]),
        ]
    at_line_end = pieces.before_line[gaps]
    features += [
        in_lexicon,
        in_lexicon - apart,
        pieces.is_capital[gaps],
        pieces.is_capital[gaps + 1],
        pieces.before_mark[gaps - 1],
        pieces.before_mark[gaps + 1],
        at_line_end,
        at_line_end * adaptation.hyphenated,
        at_line_end * adaptation.running,
    ]
    return columns(features)
