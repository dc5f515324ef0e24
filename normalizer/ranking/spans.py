"""The units that a text may have: each piece alone, and the joins worth a search."""

from typing import NamedTuple

import numpy as np

from normalizer.alignment.spellings import LONGEST_WORD
from normalizer.compiled.arrays import Array, in_threads
from normalizer.compiled.tables import intern
from normalizer.pieces import Pieces
from normalizer.ranking import forms, gaps
from normalizer.ranking.forms import Readings
from normalizer.ranking.network import Network
from normalizer.speller import Speller

MOST_PIECES = 4
_LEAST_P = 0.01


class Spans(NamedTuple):
    """Ordered by `first`, then by length. `form` numbers the forms of `readings`."""

    first: Array
    stop: Array
    form: Array
    # The log odds that the gaps inside are closed, summed.
    joining: Array


class Options(NamedTuple):
    spans: Spans
    readings: Readings
    # The log odds of a join after each piece.
    gap_scores: Array


def find(speller: Speller, pieces: Pieces, form_network: Network, gap_network: Network) -> Options:
    readings = forms.read(speller, form_network, pieces.forms)

    def score_gaps(where: slice) -> Array:
        part = pieces.part(where)
        scores = np.full(part.size, -15, np.float32)
        features = gaps.describe(speller, part, readings)
        scores[part.may_join] = (gaps.BASE_SCORE + gap_network.scores(features)).clip(-15, 15)
        return scores

    gap_scores = np.concatenate(in_threads(score_gaps, pieces.chunks()))
    log_p = np.where(pieces.may_join, -np.log1p(np.exp(-gap_scores)), -np.inf)
    first = np.arange(pieces.size)
    joining, likelihood = np.zeros((2, pieces.size), np.float32)
    letters = pieces.forms.lengths[pieces.form]
    found = [(first, first + 1, joining)]
    for last in range(1, MOST_PIECES):
        kept = np.flatnonzero(likelihood + log_p[first + last - 1] > np.log(_LEAST_P))
        kept = kept[
            letters[kept] + pieces.forms.lengths[pieces.form[first[kept] + last]] <= LONGEST_WORD
        ]
        first = first[kept]
        letters = letters[kept] + pieces.forms.lengths[pieces.form[first + last]]
        likelihood = likelihood[kept] + log_p[first + last - 1]
        joining = joining[kept] + gap_scores[first + last - 1]
        found.append((first, first + last + 1, joining))
    first, stop, joining = map(np.concatenate, zip(*found, strict=True))

    joined = pieces.joined_forms(first[pieces.size :], stop[pieces.size :])
    numbers, distinct = intern(joined.hashes())
    form = np.concatenate([pieces.form, pieces.forms.size + numbers])
    more = forms.read(speller, form_network, joined.take(distinct), whole=True)
    order = np.argsort(first, kind="stable")
    spans = Spans(first[order], stop[order], form[order], joining[order])
    return Options(spans, Readings.chain([readings, more]), gap_scores)
