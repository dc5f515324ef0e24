"""A screen of the editor: the print's lines, with each unit under its tokens."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from django.db.models import F
from msgspec import json

from antikva import prepared
from antikva.proofreading import units
from antikva.proofreading.commands import LONGEST_UNIT
from antikva.proofreading.models import Comment
from antikva.proofreading.units import Slot, Unit
from antikva.texts.models import DOUBT, Mark, Reading, Screen, State, Text, Token
from normalizer.tokens import Kind, line_breaks

# A line of more characters than any print's is a paragraph, and is shown in rows of about ROW.
LONGEST_LINE, ROW = 90, 60
# The next screen's first tokens are shown like a print's catchword, so that a join can reach them.
CATCHWORD_TOKENS = 2


class Place(NamedTuple):
    position: int
    before: str
    offset: int
    line: int
    page_line: int


_places = prepared.select(
    lambda text, start, stop: (
        Token.objects.filter(text=text, position__gte=start, position__lt=stop)
        .order_by("position")
        .values_list(*Place._fields)
    )
)
_changed = prepared.select(
    lambda text, start, stop, since: (
        Reading.objects.filter(text=text, start__gte=start, start__lte=stop)
        # As a sum, the revision is not looked up in its index, where a job may have put every row.
        .alias(age=F("revision") + 0)
        .filter(age__gt=since)
        .values_list("start", "stop")
    )
)
_commented = prepared.select(
    lambda text: Comment.objects.filter(text=text, is_open=True).values_list("token", flat=True)
)


@dataclass
class Piece:
    """The part of a unit that is on one line. Only its first piece has `data`."""

    tokens: list[Slot]
    state: str
    form: str = ""
    marks: str = ""
    percent: str = ""
    commented: bool = False
    data: str = ""


@dataclass
class Line:
    id: str
    number: int | None = None
    opens_paragraph: bool = False
    pieces: list[Piece] = field(default_factory=list)


def lines(text: Text, screen: Screen, since: int = 0) -> list[Line]:
    """The screen's lines, or only those that have changed since a revision."""
    shown = range(screen.start, screen.stop + CATCHWORD_TOKENS)
    changed = set(shown)
    if since:
        near = _changed(text.pk, shown.start - 10, shown.stop, since)
        changed = {at for span in near for at in range(*span)}
        if not changed:
            return []
    places = list(map(Place._make, _places(text.pk, shown.start, shown.stop + LONGEST_UNIT)))
    line_at = dict(_line_of_each(places, screen))
    wanted = {line.id: line for at, line in line_at.items() if at in changed}
    derived = units.load(
        text.pk, [at for at in shown if at in line_at and line_at[at].id in wanted]
    )
    joined = [token for unit in derived if len(unit.tokens) > 1 for token in unit.tokens]
    alone = units.read_alone(text.pk, joined)
    commented = set(_commented(text.pk))
    for unit in derived:
        for line, group in groupby(unit.tokens, lambda token: line_at.get(token.position)):
            tokens = list(group)
            if line and line.id in wanted:
                is_first = tokens[0] is unit.tokens[0]
                piece = _first_piece(unit, tokens, alone) if is_first else Piece(tokens, "rest")
                piece.commented = any(token.id in commented for token in tokens)
                line.pieces.append(piece)
    return list(wanted.values())


def _line_of_each(tokens: Sequence[Place], screen: Screen) -> Iterator[tuple[int, Line]]:
    own = [token for token in tokens if token.position < screen.stop]
    is_paragraph = False
    for _, group in groupby(own, lambda token: token.line):
        first, *rest = group
        opens_paragraph = is_paragraph or line_breaks(first.before) > 1
        line = Line(str(first.position), first.page_line or None, opens_paragraph)
        yield first.position, line
        is_paragraph = bool(rest) and rest[-1].offset - first.offset > LONGEST_LINE
        for token in rest:
            if is_paragraph and token.before and token.offset - first.offset > ROW:
                first, line = token, Line(str(token.position))
            yield token.position, line
    catchword = Line("catchword")
    yield from ((token.position, catchword) for token in tokens[len(own) :])


def state_name(unit: Unit) -> str:
    if unit.state is not State.UNDECIDED:
        return unit.state.name.lower()
    if not unit.is_word:
        return "page-mark" if unit.tokens[0].kind == Kind.PAGE_MARK else "passing"
    return "doubtful" if unit.p < DOUBT else "undecided"


def _first_piece(unit: Unit, tokens: list[Slot], alone: dict[int, str]) -> Piece:
    first, state = unit.tokens[0], state_name(unit)
    marks = [str(mark.name).lower() for mark in Mark(unit.marks)] if unit.marks else []
    offered = unit.candidates if unit.is_word else []
    data = {
        "ids": [token.id for token in unit.tokens],
        "key": unit.key,
        "form": unit.form,
        "state": state,
        "marks": marks,
        "isWord": unit.is_word,
        "action": first.action,
        "version": first.model_version,
        "candidates": [
            (c.text, round(c.p, 4), c.p_alone, c.start - unit.start, c.stop - unit.start)
            for c in offered
        ],
        "parts": [
            None if token.kind == Kind.PAGE_MARK else alone.get(token.id, unit.form)
            for token in unit.tokens
        ],
    }
    percent = f"{int(100 * unit.p)}%" if state == "doubtful" and offered else ""
    encoded = json.encode(data).decode()
    return Piece(tokens, state, unit.form, " ".join(marks), percent, data=encoded)
