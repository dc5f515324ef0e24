"""Trying the engine on a few places of a text, each among its neighbours."""

from collections.abc import Sequence

from antikva.texts import tokens
from antikva.texts.models import Text
from normalizer.tokens import Token
lazy from normalizer.engine import Normalizer

CONTEXT_TOKENS = 5


class Excerpts:
    def __init__(self, text: Text, spans: Sequence[tuple[int, int]]) -> None:
        self.spans = spans
        wanted = sorted(
            {
                at
                for start, stop in spans
                for at in range(start - CONTEXT_TOKENS, stop + CONTEXT_TOKENS)
                if 0 <= at < text.token_count
            }
        )
        self._place = {at: place for place, at in enumerate(wanted)}
        starts = [at for at in wanted if at - 1 not in self._place]
        stops = [at + 1 for at in wanted if at + 1 not in self._place]
        self._gaps = [self._place[start] for start in starts[1:]]
        self._tokens: list[Token] = []
        for start, stop in zip(starts, stops, strict=True):
            self._tokens += tokens.load(text, start, stop)

    def read_by(self, engine: Normalizer) -> list[str | None]:
        """The best form of each span, or None where the engine joins it with a neighbour."""
        units = {unit.start: unit for unit in engine.normalize(self._tokens, self._gaps, top=1)}
        forms: list[str | None] = []
        for start, stop in self.spans:
            place, words = self._place[start], []
            end = place + stop - start
            while place < end and place in units:
                words.append(units[place].candidates[0].text)
                place = units[place].stop
            forms.append(" ".join(words) if place == end else None)
        return forms
