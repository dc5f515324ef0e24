"""Normalize a text: A′ = argmax P(B|A) P(A), corrected by memory and context."""

from collections.abc import Collection, Iterator, Sequence

import numpy as np

from normalizer.adaptation import Adaptation, adapt
from normalizer.alignment import letters
from normalizer.alignment.spellings import unpack
from normalizer.capitals import Capitals
from normalizer.channel import contexts
from normalizer.compiled.arrays import Array, in_threads
from normalizer.compiled.strings import Strings
from normalizer.compiled.tables import combine, find
from normalizer.knowledge import Knowledge
from normalizer.letters import keys
from normalizer.model import Model
from normalizer.pieces import Pieces
from normalizer.proposals import Proposals, Spelt, as_printed
from normalizer.ranking import spans
from normalizer.ranking.context import Context
from normalizer.ranking.forms import word_counts
from normalizer.speller import Speller
from normalizer.tokens import Token
from normalizer.units import Correspondence, Explanation, Unit
from normalizer.usage import Edges


class Normalizer:
    """The engine for one text. It can be used from several threads."""

    def __init__(
        self, model: Model, adaptation: Adaptation | None = None, knowledge: Knowledge | None = None
    ) -> None:
        self.model = model
        self.knowledge = knowledge or model.knowledge
        self._speller = Speller(model.statistics, adaptation or adapt(model, []), self.knowledge)
        self._capitals = Capitals(model.statistics, self.knowledge)

    def normalize(
        self,
        tokens: Sequence[Token],
        boundaries: Collection[int] = (),
        top: int = 5,
        joins: bool = True,
    ) -> list[Unit]:
        """Units that cover every token once. None reaches across the start of a boundary token."""
        return list(self.units(tokens, boundaries, top, joins))

    def units(
        self,
        tokens: Sequence[Token],
        boundaries: Collection[int] = (),
        top: int = 5,
        joins: bool = True,
    ) -> Iterator[Unit]:
        """The same one by one, for a text too long to hold with all its candidates."""
        networks = self.model.networks
        pieces = Pieces.of(tokens, self.model.statistics, boundaries, joins)
        options = spans.find(self._speller, pieces, networks.forms, networks.gaps)
        context = Context(self._speller, pieces, options)
        spelt = Spelt(context, self._capitals, self.knowledge.preferred)

        def rank(chunk: slice) -> Proposals:
            described = context.describe(chunk)
            scores = described.base + networks.context.scores(described.features)
            return Proposals(context, described, scores, top)

        reached = 0
        for proposals in in_threads(rank, pieces.chunks()):
            for unit in proposals.units(tokens, spelt):
                if unit.start > reached:
                    yield from (as_printed(tokens, place) for place in range(reached, unit.start))
                yield unit
                reached = unit.stop
        yield from (as_printed(tokens, place) for place in range(reached, len(tokens)))

    def explain(self, original: str, form: str) -> Explanation:
        """Why `form` is a candidate for `original`. Forms too unlike to align have no steps."""
        statistics, channel = self.model.statistics, self._speller.channel
        printed = keys([original], statistics.kept_variants)[0].replace(" ", "")
        word = keys([form])[0]
        words = Strings.of([word])
        found: list[Correspondence] = []
        if letters.can_align(printed, word):
            forms = Strings.of([printed])
            candidates = self._speller.candidates(forms)
            spellings = candidates.spellings.take(
                np.flatnonzero(candidates.hashes == words.hashes())
            )
            if not spellings.size:
                spellings = letters.align(forms, words, statistics.alignment).spellings
            steps = spellings.steps()
            rows = find(channel.keys(), combine(steps.originals, steps.moderns))
            p = channel.step_p(steps, contexts(steps, statistics.source))
            counts = np.where(rows < 0, 0, channel.counts[rows])
            found = _correspondences(steps.originals, steps.moderns, p, counts)
        edges = Edges.of(words)
        return Explanation(
            tuple(found),
            float(np.exp(np.float64(statistics.source.log_p(words)[0]))),
            round(float(word_counts(statistics.historical, edges)[0])),
            round(float(word_counts(statistics.modern, edges)[0])),
        )

    def correspondences(self) -> list[Correspondence]:
        """The channel over all contexts, the commonest first, without mere guesses."""
        channel = self._speller.channel
        rows = np.flatnonzero((channel.counts > 0) | (channel.p >= 0.1))
        rows = rows[np.argsort(-channel.counts[rows], kind="stable")]
        return _correspondences(
            *(a[rows] for a in (channel.originals, channel.moderns, channel.p, channel.counts))
        )


def _correspondences(
    originals: Array, moderns: Array, p: Array, counts: Array
) -> list[Correspondence]:
    columns = (
        map(unpack, originals.tolist()),
        map(unpack, moderns.tolist()),
        p.tolist(),
        counts.tolist(),
    )
    return list(map(Correspondence, *columns, strict=True))
