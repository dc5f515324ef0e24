"""Storing what the engine proposed. Nothing here touches a decision."""

from collections.abc import Sequence

from antikva import bulk
from antikva.proofreading import candidates, readings
from antikva.proofreading.models import CurrentDecision, Proposal
from antikva.texts.models import Text
from normalizer.tokens import Kind, Token
from normalizer.units import Unit

COLUMNS = [
    "token_id",
    "back",
    "length",
    "is_word",
    "alone",
    "together",
    "generation",
    "model_version",
]


def boundaries(text: Text, start: int, stop: int) -> set[int]:
    """The edges of what people have decided among those tokens, counted from `start`."""
    held = CurrentDecision.objects.filter(
        token__text=text, token__position__range=(start, stop - 1)
    )
    rows = held.values_list("token__position", "back", "decision__length")
    edges = {at - back + n for at, back, length in rows for n in (0, length)}
    return {edge - start for edge in edges if start < edge < stop}


def store(
    text: Text,
    offset: int,
    tokens: Sequence[Token],
    units: Sequence[Unit],
    *,
    generation: int,
    model_version: int,
) -> None:
    """Store the units of `tokens`, which start at `offset`, wherever none newer are there."""

    def original(unit: Unit) -> str:
        if unit.stop - unit.start == 1:
            return tokens[unit.start].text
        return " ".join(t.text for t in tokens[unit.start : unit.stop] if t.kind != Kind.PAGE_MARK)

    def encode(unit: Unit) -> str:
        return candidates.encode(unit, forms[original(unit)])

    everything = [(original(part), part) for unit in units for part in (unit, *unit.parts)]
    forms = candidates.remember(text.pk, everything)
    stored = text.tokens.filter(position__range=(offset, offset + len(tokens) - 1))
    ids = list(stored.order_by("position").values_list("pk", flat=True))
    for batch in bulk.batches(units, readings.UNITS_PER_TRANSACTION):
        rows = []
        for unit in batch:
            length = unit.stop - unit.start
            for back, part in enumerate(unit.parts if length > 1 else [unit]):
                together = encode(unit) if length > 1 and not back else ""
                said = (back, length, part.is_word, encode(part), together)
                rows.append((ids[part.start], *said, generation, model_version))
        start, stop = offset + batch[0].start, offset + batch[-1].stop
        with Text.writing(text.pk) as locked:
            old = Proposal.objects.filter(
                token__text=text, token__position__range=(start, stop - 1)
            )
            generations = set(old.values_list("generation", flat=True).distinct())
            if max(generations, default=0) > generation:
                continue
            if generations:
                old.delete()
            bulk.insert(Proposal, COLUMNS, rows)
            # One token further, in case an older unit reached across the edge.
            readings.refresh(locked, range(start, stop + 1), touch=False)
