"""What the editor's outbox sends. Tokens are named by their ids."""

from typing import Annotated, Literal
from uuid import UUID

from msgspec import Meta, Struct

MOST_CHOICES = 10_000
LONGEST_UNIT = 50

Id = Annotated[int, Meta(gt=0, lt=2**53)]
Typed = Annotated[str, Meta(max_length=20_000, pattern=r"\A[^\x00]*\Z")]


class Seen(Struct):
    """The ranking as it stood on the editor's screen."""

    proposed: Typed
    rank: Annotated[int, Meta(gt=0, lt=100)] | None
    model_version: Annotated[int, Meta(ge=0, lt=2**31)]


class Choice(Struct):
    first: Id
    last: Id
    # None makes the tokens undecided again.
    form: Typed | None
    marks: Annotated[int, Meta(ge=0, lt=32)] = 0
    # The actions whose decisions on these tokens the editor knows of. Any other is a conflict.
    replaces: list[UUID] = []
    # If this is left out, the ranking is taken as it stands now.
    seen: Seen | None = None


class Base(Struct, tag_field="kind", tag=str.lower):
    id: UUID


class Decide(Base):
    choices: Annotated[list[Choice], Meta(min_length=1, max_length=MOST_CHOICES)]
    method: Literal["single", "line", "occurrences", "sample"] = "single"


class Accept(Base):
    """Accept the forms that were at least this probable at the revision that was previewed."""

    threshold: Annotated[float, Meta(ge=0.5, le=1)]
    revision: Id


class Correct(Base):
    token: Id
    before: Typed
    after: Typed


class Comment(Base):
    token: Id
    body: Typed = ""
    thread: UUID | None = None
    resolves: bool = False


class Undo(Base):
    target: UUID


class Redo(Base):
    target: UUID


Command = Decide | Accept | Correct | Comment | Undo | Redo


class Conflict(Struct):
    """A choice that was not stored, because of decisions that its editor had not seen."""

    choice: Choice
    original: str
    their_form: str
    their_author: str
    their_actions: list[UUID]


class Outcome(Struct):
    revision: int = 0
    done: int = 0
    # What an undo or redo left alone, because it has been changed since.
    skipped: int = 0
    conflicts: list[Conflict] = []


class Refused(Exception):
    """The command can never succeed. The message is for the editor."""
