"""The one type that readers give and writers take."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntFlag, StrEnum
from functools import cache
from typing import NamedTuple, Self

from normalizer.tokens import Token, tokenize

# Left, top, width and height, as fractions of the page image.
Box = tuple[float, float, float, float]


class State(StrEnum):
    PROPOSED = "proposed"
    # The machine's form, accepted above a threshold with nobody looking at it.
    ACCEPTED = "accepted"
    IMPORTED = "imported"
    CONFIRMED = "confirmed"
    OVERRIDDEN = "overridden"


MACHINES = (State.PROPOSED, State.ACCEPTED)


class Mark(IntFlag):
    UNCERTAIN = 1
    EMENDED = 2
    EXPANDED = 4
    NAME = 8
    FOREIGN = 16


@cache
def mark_names(marks: int) -> str:
    """
    >>> mark_names(9), marks_named("name, uncertain")
    ('uncertain-name', 9)
    """
    return "-".join(str(mark.name).lower() for mark in Mark(marks))


def marks_named(names: str) -> int:
    return sum(mark for mark in Mark if str(mark.name) in names.upper()) if names else 0


class Decision(NamedTuple):
    """A settled form for `tokens[start:stop]`."""

    start: int
    stop: int
    form: str
    state: State = State.IMPORTED
    marks: int = 0
    editor: str = ""


class Aside(NamedTuple):
    """A running head, catchword, signature or note, which stands before the token `position`."""

    position: int
    kind: str
    text: str


class Page(NamedTuple):
    """It begins at the token `start`. `boxes` places lines, by `Token.line`, on its image."""

    start: int
    label: str
    image: str
    boxes: dict[int, Box]


@dataclass(frozen=True)
class Details:
    title: str = ""
    author: str = ""
    printer: str = ""
    place: str = ""
    year: int | None = None
    # Further facts of a catalogue, by name.
    more: Mapping[str, str] = field(default_factory=dict)

    def listed(self) -> dict[str, str]:
        """What is known, each fact on one line."""
        facts = {**vars(self), "more": None, **self.more}
        return {name: " ".join(str(fact).split()) for name, fact in facts.items() if fact}


@dataclass(frozen=True)
class Document:
    text: str
    tokens: list[Token]
    format: str = "text"
    details: Details = field(default_factory=Details)
    # In order, and never overlapping.
    decisions: Sequence[Decision] = ()
    asides: Sequence[Aside] = ()
    pages: Sequence[Page] = ()
    # The TEI file that the tokens were read from, to be written back with its markup.
    markup: bytes = b""
    # The tokens' permanent ids, if they have any.
    ids: Sequence[int] = ()

    @classmethod
    def from_text(cls, text: str) -> Self:
        return cls(text, tokenize(text))

    def token_ids(self) -> Sequence[int]:
        return self.ids or range(1, len(self.tokens) + 1)
