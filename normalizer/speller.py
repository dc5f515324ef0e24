"""All that is known about one text's spelling, and the candidates that follow for a form."""

from typing import NamedTuple

import numpy as np

from normalizer import adaptation as layers
from normalizer.adaptation import Adaptation
from normalizer.alignment.spellings import Spellings
from normalizer.channel import Channel, Tally
from normalizer.compiled.arrays import Array, offsets_of, sums
from normalizer.compiled.strings import Strings
from normalizer.compiled.tables import combine, intern
from normalizer.knowledge import Knowledge
from normalizer.ranking import windows
from normalizer.rules import Rules
from normalizer.search import Beam, Search
from normalizer.statistics import Statistics
from normalizer.taught import PRINTER, PROJECT, TEXT, Taught

BEAM = Beam(width=16, margin=11.0, results=10)
_DIRECTNESS = 0.25
_PROJECT_STRENGTH = 3000.0
_PRINTER_STRENGTH = 40.0
_TEXT_STRENGTH = 20.0


class Candidates(NamedTuple):
    """Rows grouped by form. Each row of `seen` counts the pair in one kind of layer."""

    spellings: Spellings
    form: Array
    offsets: Array
    hashes: Array
    seen: "Seen"


class Seen(NamedTuple):
    anywhere: Array
    in_prints: Array
    in_own_print: Array
    taught: Array


class Speller:
    def __init__(
        self, statistics: Statistics, adaptation: Adaptation, knowledge: Knowledge
    ) -> None:
        self.statistics, self.adaptation = statistics, adaptation
        self.taught = Taught(statistics, knowledge)
        self.rules = Rules(knowledge.rules, statistics.kept_variants)
        source = statistics.source
        project, printer, text = (
            Tally.count(*self.taught.memory.evidence(np.eye(3)[layer]), source)
            for layer in (PROJECT, PRINTER, TEXT)
        )
        letters = sorted({*statistics.print_letters, *adaptation.letters})
        prior = Channel.prior(
            dict.fromkeys(self.rules.floors(), 1e-6) | statistics.guesses.for_letters(letters),
            [statistics.general, adaptation.guessed, project, printer, text],
        )
        self.general = prior.updated(
            [(statistics.general, layers.GENERAL_STRENGTH), (project, _PROJECT_STRENGTH)]
        )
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
        self.windows = (
            statistics.windows,
            statistics.windows_like(adaptation.mixture),
            windows.count(*self.taught.memory.evidence(Taught.NEARNESS)),
        )

    def candidates(self, forms: Strings, whole: bool = False) -> Candidates:
        """What the search finds, and what each form was before. Every form gets at least one."""
        hashes = forms.hashes()
        found = self._search.run(forms, BEAM, self.rules.fixed_lengths(forms))
        base, taught = self.statistics.memory, self.taught.memory
        base_forms, base_rows = self.statistics.recall.rows(hashes)
        taught_forms, taught_rows = self.taught.recall.rows(hashes)
        spellings = Spellings.chain(
            [found.spellings, base.spellings.take(base_rows), taught.spellings.take(taught_rows)]
        )
        form = np.concatenate([found.rows, base_forms, taught_forms])
        words = spellings.words.hashes()
        numbers, firsts = intern(combine(form, words))

        of_base, of_taught = np.split(numbers[len(found.rows) :], [len(base_rows)])
        counts, prints = base.counts[base_rows], base.layers[base_rows]
        weights = taught.counts[taught_rows] * Taught.NEARNESS[taught.layers[taught_rows]]
        seen = (
            sums(counts, of_base, len(firsts))
            + sums(taught.counts[taught_rows], of_taught, len(firsts)),
            sums(np.ones(len(counts)), of_base, len(firsts)),
            sums(counts * self.adaptation.mixture[prints], of_base, len(firsts)),
            sums(weights, of_taught, len(firsts)),
        )

        spellings, form, words = spellings.take(firsts), form[firsts], words[firsts]
        rows = np.flatnonzero(
            self.rules.allow(spellings) & ~(whole & (spellings.words.count_of(" ") > 0))
        )
        lost = np.flatnonzero(np.bincount(form[rows], minlength=forms.size) == 0)
        if len(lost):
            # With no reading left, the form stays as it is printed.
            copies = forms.take(lost)
            shapes = np.full(len(copies.letters), 5, np.uint8)
            rows = np.append(rows, spellings.size + np.arange(len(lost)))
            spellings = Spellings.chain([spellings, Spellings(copies, copies, shapes)])
            form, words = np.append(form, lost), np.append(words, hashes[lost])
            seen = tuple(np.pad(column, (0, len(lost))) for column in seen)  # type: ignore[assignment]
        rows = rows[np.argsort(form[rows], kind="stable")]
        return Candidates(
            spellings.take(rows),
            form[rows],
            offsets_of(np.bincount(form[rows], minlength=forms.size)),
            words[rows],
            Seen(*(column[rows] for column in seen)),
        )
