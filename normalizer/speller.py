"""All that is known about one text's spelling, and the candidates that follow for a form."""

from typing import NamedTuple, Self

import numpy as np

from normalizer import adaptation as layers
from normalizer.adaptation import Adaptation
from normalizer.alignment import letters
from normalizer.alignment.spellings import Spellings
from normalizer.channel import Channel
from normalizer.compiled.arrays import Array, offsets_of, owners, sums
from normalizer.compiled.strings import Strings
from normalizer.compiled.tables import combine, find, intern
from normalizer.knowledge import PRINTER, PROJECT, TEXT, Knowledge
from normalizer.memory import Memory
from normalizer.outlines import PlainReader, short_hashes
from normalizer.ranking import windows
from normalizer.rules import Rules
from normalizer.search import Beam, Search
from normalizer.source import OTHER
from normalizer.statistics import Statistics
from normalizer.taught import Taught

BEAM = Beam(width=16, margin=11.0, results=10)
_DIRECTNESS = 0.25
# Of what the forms with one outline were, a word needs this share to become a candidate.
_LEAST_ALIKE = 0.15
_PROJECT_STRENGTH = 3000.0
_PRINTER_STRENGTH = 40.0
_TEXT_STRENGTH = 20.0


class Candidates(NamedTuple):
    """Rows grouped by form. Each row of `seen` counts the pair in one kind of layer."""

    spellings: Spellings
    form: Array
    offsets: Array
    hashes: Array
    seen: Seen
    # One for each form.
    outlines: Array


class Seen(NamedTuple):
    anywhere: Array
    in_prints: Array
    in_own_print: Array
    taught: Array
    alike: Array


class Speller:
    def __init__(
        self, statistics: Statistics, adaptation: Adaptation, knowledge: Knowledge
    ) -> None:
        self.statistics, self.adaptation = statistics, adaptation
        self.taught = Taught(statistics, knowledge)
        self.rules = Rules(knowledge.rules, statistics.kept_variants)
        source = statistics.source
        project, printer, text = (
            self.taught.memory.tally(np.eye(3)[layer], source) for layer in (PROJECT, PRINTER, TEXT)
        )
        guesses = statistics.guesses.for_letters(
            sorted({*statistics.print_letters, *adaptation.letters})
        )
        floors = statistics.guesses.floors(adaptation.letters or statistics.print_letters)
        prior = Channel.prior(
            dict.fromkeys(self.rules.floors(), 1e-6) | floors | guesses,
            [statistics.general, adaptation.guessed, project, printer, text],
        )
        self.general = prior.updated(
            [(statistics.general, layers.GENERAL_STRENGTH), (project, _PROJECT_STRENGTH)]
        ).at_least(floors)
        self.known = self.general.updated(layers.known_layers(statistics, adaptation.mixture))
        channel = self.known.updated(
            [
                (adaptation.guessed, layers.GUESSED_STRENGTH),
                (printer, _PRINTER_STRENGTH),
                (text, _TEXT_STRENGTH),
            ]
        )
        self.channel = self.rules.bind(channel)
        self._search = Search(self.channel, source, self.taught.prefixes, _DIRECTNESS)
        self._plain = PlainReader(self.channel, source)
        self.windows = (
            statistics.windows,
            statistics.windows_like(adaptation.mixture),
            windows.count(*self.taught.memory.evidence(Taught.NEARNESS)),
        )

    def candidates(self, forms: Strings, whole: bool = False) -> Candidates:
        """What the searches find, and what each form was before. Every form gets at least one."""
        statistics, hashes = self.statistics, forms.hashes()
        fixed = self.rules.fixed_lengths(forms)
        found = self._search.run(forms, BEAM, fixed)
        plain, outlined = self._plain.read(forms, fixed)
        outlines = short_hashes(outlined)
        base = Recalled.of(statistics.memory, *statistics.recall.rows(hashes))
        taught = Recalled.of(self.taught.memory, *self.taught.recall.rows(hashes))
        places, rows = statistics.recall_alike.rows(outlines)
        is_spelling = statistics.memory.is_spelling[rows]
        alike = Recalled.of(statistics.memory, places[is_spelling], rows[is_spelling])
        is_modern = (
            sums(statistics.source.codes(forms.letters) == OTHER, owners(forms.offsets), forms.size)
            == 0
        )

        sources = [
            (found.spellings, found.rows),
            (plain.spellings, plain.rows),
            (base.memory.spellings, base.form),
            (taught.memory.spellings, taught.form),
            _as_printed(forms, np.flatnonzero(is_modern)),
        ]
        had = np.concatenate([combine(rows, each.words.hashes()) for each, rows in sources])
        sources.append(self._aligned(forms, alike, had))
        spellings = Spellings.chain([each for each, _ in sources])
        form = np.concatenate([rows for _, rows in sources])
        spellings, form = self._allowed(forms, spellings, form, whole)

        words = spellings.words.hashes()
        pairs = combine(form, words)
        counts = base.memory.counts
        seen = Seen(
            base.total(pairs, counts) + taught.total(pairs, taught.memory.counts),
            base.total(pairs, np.ones(len(counts))),
            base.total(pairs, counts * self.adaptation.mixture[base.memory.layers]),
            taught.total(pairs, taught.memory.counts * Taught.NEARNESS[taught.memory.layers]),
            alike.total(pairs, np.sqrt(alike.memory.counts)),
        )
        offsets = offsets_of(np.bincount(form, minlength=forms.size))
        return Candidates(spellings, form, offsets, words, seen, outlines)

    def _aligned(self, forms: Strings, alike: Recalled, had: Array) -> tuple[Spellings, Array]:
        """The words that only an outline suggests, aligned with the forms that they now serve."""
        rows = intern(alike.pairs)[1]
        form, words = alike.form[rows], alike.memory.spellings.words.take(rows)
        weights = alike.total(alike.pairs[rows], np.sqrt(alike.memory.counts))
        rows = np.flatnonzero(
            (weights >= _LEAST_ALIKE * sums(weights, form, forms.size)[form])
            & (find(had, alike.pairs[rows]) < 0)
            & (words.lengths <= 3 * forms.lengths[form])
        )
        form = form[rows]
        known = self.statistics.alignment
        return letters.align(forms.take(form), words.take(rows), known, rounds=1).spellings, form

    def _allowed(
        self, forms: Strings, spellings: Spellings, form: Array, whole: bool
    ) -> tuple[Spellings, Array]:
        """Each reading that the rules allow once, grouped by form."""
        firsts = intern(combine(form, spellings.words.hashes()))[1]
        spellings, form = spellings.take(firsts), form[firsts]
        allowed = self.rules.allow(spellings)
        if whole:
            is_split = spellings.words.count_of(" ") > 0
            allowed &= ~is_split | (sums(allowed & ~is_split, form, forms.size) == 0)[form]
        # With no reading left, the form stays as it is printed.
        copies, lost = _as_printed(forms, np.flatnonzero(sums(allowed, form, forms.size) == 0))
        spellings = Spellings.chain([spellings, copies])
        rows = np.flatnonzero(np.append(allowed, np.ones(len(lost), bool)))
        form = np.append(form, lost)
        rows = rows[np.argsort(form[rows], kind="stable")]
        return spellings.take(rows), form[rows]


def _as_printed(forms: Strings, rows: Array) -> tuple[Spellings, Array]:
    copies = forms.take(rows)
    one_for_one = np.full(len(copies.letters), 5, np.uint8)
    return Spellings(copies, copies, one_for_one), rows


class Recalled(NamedTuple):
    """Rows of a memory, each with the form that it was recalled for."""

    memory: Memory
    form: Array
    pairs: Array

    @classmethod
    def of(cls, memory: Memory, form: Array, rows: Array) -> Self:
        memory = memory.take(rows)
        return cls(memory, form, combine(form, memory.spellings.words.hashes()))

    def total(self, pairs: Array, weights: Array) -> Array:
        """The rows' weights, summed for each of these distinct pairs of a form and a word."""
        places = find(pairs, self.pairs)
        return sums(weights[places >= 0], places[places >= 0], len(pairs))
