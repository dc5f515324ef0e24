"""The one place where tokens, proposals and decisions become the units of the current reading."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple
from uuid import UUID

from antikva import prepared
from antikva.proofreading import candidates as stored
from antikva.proofreading import tallies
from antikva.proofreading.models import state_of
from antikva.texts.models import CHECKED, KEY_LENGTH, State, Token
from normalizer import letters
from normalizer.tokens import Kind
from normalizer.units import Candidate


class Slot(NamedTuple):
    """A token, with its proposal and its current decision."""

    position: int
    id: int
    transcription: str
    kind: int
    before: str
    offset: int
    line: int
    page: str
    page_line: int

    back: int | None
    length: int
    is_word: bool
    alone: str
    together: str
    model_version: int

    decision: int | None
    decision_back: int
    decision_length: int
    form: str
    marks: int
    method: str
    rank: int | None
    action: UUID


_FIELDS = [
    *Slot._fields[:9],
    *(f"proposal__{name}" for name in Slot._fields[9:15]),
    "current__decision_id",
    "current__back",
    *(f"current__decision__{name}" for name in ("length", *Slot._fields[18:])),
]
_slots = prepared.select(
    lambda text, at: Token.objects.filter(text=text, position__in=at).values_list(*_FIELDS),
    item_by_item=True,
)


@dataclass(slots=True)
class Unit:
    tokens: list[Slot]
    start: int
    stop: int
    original: str
    is_word: bool
    state: State
    form: str
    marks: int = 0
    p: float = 1.0
    key: str = ""
    candidates: list[Candidate] = field(default_factory=list)


def keys_of(forms: Iterable[str]) -> list[str]:
    return [key[:KEY_LENGTH] for key in letters.keys(forms)]


def original_of(tokens: Iterable[Slot]) -> str:
    words = [token.transcription for token in tokens if token.kind != Kind.PAGE_MARK]
    return " ".join(words)


def slots(text_id: int, positions: Iterable[int]) -> dict[int, Slot]:
    """The tokens at those positions, and all that share a proposal or a decision with them."""
    found: dict[int, Slot] = {}
    wanted = set(positions)
    while wanted:
        rows = _slots(text_id, sorted(wanted))
        wanted = set()
        for slot in map(Slot._make, rows):
            found[slot.position] = slot
            if slot.back is not None and slot.length > 1:
                start = slot.position - slot.back
                wanted.update(range(start, start + slot.length))
            if slot.decision and slot.decision_length > 1:
                start = slot.position - slot.decision_back
                wanted.update(range(start, start + slot.decision_length))
        wanted.difference_update(found)
    return found


def load(text_id: int, positions: Iterable[int], ranked: bool = True) -> list[Unit]:
    return derive(text_id, slots(text_id, positions), ranked)


def derive(
    text_id: int,
    found: dict[int, Slot],
    ranked: bool = True,
    supposing: Mapping[str, tallies.Weights] | None = None,
) -> list[Unit]:
    """The units, in order. Unless they are to be `ranked`, only the best form is worked out.

    `supposing` takes the place of the text's tallies, to see what a decision would do.
    """
    units = list(_group(found))
    for unit, key in zip(units, keys_of(unit.original for unit in units), strict=True):
        unit.key = key
    wanting = [unit for unit in units if ranked or unit.state is State.UNDECIDED]
    if not wanting:
        return units
    forms = stored.forms_of(text_id, {unit.original for unit in wanting})
    counts = tallies.counts_of(text_id, {unit.key for unit in wanting})
    weights = supposing or {key: tallies.weigh(tally) for key, tally in counts.items()}
    for unit in wanting:
        first = unit.tokens[0]
        proposed = first.together if (first.back, first.length) == (0, len(unit.tokens)) else ""
        listed = first.alone if len(unit.tokens) == 1 else proposed
        taught = None if unit.state in CHECKED else weights.get(unit.key)
        if listed:
            top = None if ranked or taught else 1
            ranking = stored.decode(listed, forms[unit.original], unit.start, unit.stop, top)
            unit.candidates = tallies.blend(ranking, taught) if taught else ranking
        if unit.state is State.UNDECIDED:
            unit.form, unit.p = unit.candidates[0][:2] if listed else (unit.form, 0.0)
    return units


def read_alone(text_id: int, tokens: Collection[Slot]) -> dict[int, str]:
    """The best form of each token by itself, by its id: what a split would give."""
    forms = stored.forms_of(text_id, {token.transcription for token in tokens})
    return {
        token.id: stored.decode(token.alone, forms[token.transcription], 0, 1, top=1)[0].text
        if token.alone
        else token.transcription
        for token in tokens
    }


def _group(found: dict[int, Slot]) -> Iterator[Unit]:
    """A decision comes first; then a proposed unit that no decision cuts; then a token alone."""
    stop = 0
    for start in sorted(found):
        first = found[start]
        # An imported decision is there before its tokens' proposals, which come in any order.
        if start < stop or first.back is None or first.decision_back:
            continue
        length = first.decision_length if first.decision else _proposed_length(first, found)
        stop = start + length
        if length == 1:
            tokens, original, is_word = [first], first.transcription, first.is_word
        else:
            tokens = [found[position] for position in range(start, stop)]
            original, is_word = original_of(tokens), any(token.is_word for token in tokens)
        if first.decision:
            state = state_of(first.method, first.rank)
            yield Unit(tokens, start, stop, original, is_word, state, first.form, first.marks)
        else:
            yield Unit(tokens, start, stop, original, is_word, State.UNDECIDED, original)


def _proposed_length(first: Slot, found: dict[int, Slot]) -> int:
    for back in range(first.length) if first.length > 1 else ():
        slot = found[first.position + back]
        # While a re-ranking is being written, its edge may cut an older proposal.
        if slot.decision or (slot.back, slot.length) != (back, first.length):
            return 1
    return first.length
