"""Rank the candidates of each distinct form, before its neighbours are looked at."""

from typing import NamedTuple, Self

import numpy as np

from normalizer.channel import contexts
from normalizer.compiled.arrays import (
    Array,
    batches,
    best_first,
    columns,
    in_threads,
    log_softmax,
    maxima,
    offsets_of,
    sums,
)
from normalizer.compiled.strings import Strings
from normalizer.compiled.tables import Table
from normalizer.outlines import outlines_of, short_hashes
from normalizer.ranking import windows
from normalizer.ranking.network import Network
from normalizer.speller import Candidates, Speller
from normalizer.usage import Edges

KEPT = 6
# The ranking weighs as much as this many corrections: one slip does not overturn what is sure.
TRUST = 1.5
# The score of "none of these", against which the network scores the candidates.
NONE_SCORE = -3.0
_PLAIN_SHARE = 0.5
# Rows of the traits.
NOISY_CHANNEL, CHANNEL, WINDOW = range(3)


class Described(NamedTuple):
    candidates: Candidates
    features: Array
    noisy_channel: Array
    # The noisy channel's own verdict, which the network corrects.
    base: Array
    # The features that the later steps look at again.
    traits: Array


class Readings(NamedTuple):
    """The best candidates of each form, best first. `p_none` has an entry for each form.

    `plain` is a candidate's claim on `p_none`. A word that nobody knows is probably a name, and to
    respell it letter by letter does less harm than to replace it with a common word.
    """

    words: Strings
    offsets: Array
    p: Array
    plain: Array
    p_none: Array
    traits: Array

    @classmethod
    def chain(cls, parts: list[Readings]) -> Self:
        return cls(
            Strings.chain([part.words for part in parts]),
            offsets_of(np.concatenate([np.diff(part.offsets) for part in parts])),
            np.concatenate([part.p for part in parts]),
            np.concatenate([part.plain for part in parts]),
            np.concatenate([part.p_none for part in parts]),
            np.concatenate([part.traits for part in parts], axis=1),
        )


def read(speller: Speller, network: Network, forms: Strings, whole: bool = False) -> Readings:
    """With `whole`, the forms are joins, and splitting them again is no reading."""
    return Readings.chain(
        in_threads(
            lambda rows: _rank(speller, network, forms.take(rows), whole), batches(forms.size)
        )
    )


def _rank(speller: Speller, network: Network, forms: Strings, whole: bool) -> Readings:
    described = describe(speller, forms, whole)
    candidates = described.candidates
    form, taught = candidates.form, candidates.seen.taught
    scores = described.base + network.scores(described.features) - NONE_SCORE
    weights = np.exp(scores.clip(-30, 30))
    p = weights / (1 + sums(weights, form, forms.size))[form]
    p = (taught + TRUST * p) / (sums(taught, form, forms.size)[form] + TRUST)

    by_letters = described.traits[CHANNEL] + described.traits[WINDOW]
    plain = _PLAIN_SHARE * np.exp(log_softmax(by_letters, form, forms.size))
    order = best_first(p + plain * (1 - sums(p, form, forms.size))[form], candidates.offsets)
    rows = order[np.arange(len(order)) - candidates.offsets[form] < KEPT]
    offsets = offsets_of(np.minimum(np.diff(candidates.offsets), KEPT))
    rows = rows[best_first(p[rows], offsets)]
    return Readings(
        candidates.spellings.words.take(rows),
        offsets,
        p[rows],
        plain[rows],
        np.maximum(1 - sums(p[rows], form[rows], forms.size), 1e-6),
        described.traits[:, rows],
    )


def describe(speller: Speller, forms: Strings, whole: bool = False) -> Described:
    statistics, source = speller.statistics, speller.statistics.source
    candidates = speller.candidates(forms, whole)
    spellings, form, seen = candidates.spellings, candidates.form, candidates.seen
    words, size = spellings.words, spellings.size

    def behind_best(scores: Array) -> Array:
        return np.maximum(scores - maxima(scores, form, forms.size)[form], -20)

    def of_form(counts: Array) -> Array:
        return sums(counts, form, forms.size)[form]

    steps = spellings.steps()
    where = contexts(steps, source)
    step_scores = np.log(speller.channel.step_p(steps, where))
    channel = sums(step_scores, steps.rows, size)
    known, general = (
        sums(np.log(p), steps.rows, size)
        for p in (speller.known.step_p(steps, where), speller.general.step_p(steps, where))
    )
    edges = Edges.of(words)
    lengths = forms.lengths[form]
    historical, modern, listed = (
        np.log1p(word_counts(table, edges))
        for table in (statistics.historical, statistics.modern, speller.taught.words)
    )
    # No rehearsal has a word list, so the networks are told that its words were seen before.
    on_list = np.log1p(word_counts(speller.taught.listed, edges))
    historical, modern = np.maximum(historical, on_list), np.maximum(modern, on_list)
    in_lexicon = source.log_p(words)
    in_lexicon = np.where(listed > 0, np.maximum(in_lexicon, listed - 13), in_lexicon)
    well_formed = source.log_p(words, lexicon=False)
    noisy_channel = channel + in_lexicon
    base = np.maximum(log_softmax(noisy_channel, form, forms.size), -12)
    window, worst_window = windows.scores(spellings, speller.windows)
    every_window = np.concatenate(window)
    traits = [
        noisy_channel,
        channel,
        window[-1].mean(axis=0),
        historical,
        modern,
        np.log1p(seen.anywhere),
        np.log1p(seen.in_own_print + seen.taught),
        np.log(np.maximum(speller.adaptation.forms.get(forms.hashes()), 1))[form],
        lengths,
        words.count_of(" "),
        np.log1p(seen.alike),
        short_hashes(outlines_of(words)) == candidates.outlines[form],
        sums(steps.originals != steps.moderns, steps.rows, size),
        words.lengths - lengths,
    ]
    features = [
        *traits,
        base,
        in_lexicon,
        well_formed,
        noisy_channel / (lengths + 2),
        well_formed / (lengths + 2),
        known - channel,
        general - channel,
        -maxima(-step_scores, steps.rows, size),
        *every_window,
        *worst_window.min(axis=1),
        *worst_window[-1],
        listed,
        np.log1p(seen.in_prints),
        np.log1p(seen.taught),
        *(np.log1p(of_form(counts)) for counts in seen),
        *(counts / (of_form(counts) + 0.5) for counts in seen),
        *map(behind_best, (channel, known, general, in_lexicon, well_formed, historical, modern)),
        *map(behind_best, every_window),
        maxima(noisy_channel, form, forms.size)[form] / (lengths + 2),
        np.full(size, np.log1p(speller.taught.size) > 5),
        np.full(size, speller.adaptation.mixture.any()),
        np.full(size, speller.adaptation.is_short),
        words.count_of("-"),
        forms.count_of("-")[form],
    ]
    return Described(candidates, columns(features), noisy_channel, base, columns(traits))


def word_counts(table: Table, edges: Edges) -> Array:
    """Of a form that is split, the rarer end counts."""
    return np.minimum(table.get(edges.first), table.get(edges.last))
