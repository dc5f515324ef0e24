"""A document's decisions and the engine's units, brought together for the writers."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from normalizer.formats.document import Document, State
from normalizer.tokens import Kind, Token
from normalizer.units import Candidate, Unit


class Entry(NamedTuple):
    """A unit as it now reads. Only a machine's form has a probability."""

    start: int
    stop: int
    original: str
    form: str
    # False for what only passes through, such as punctuation that nobody has changed.
    is_normalized: bool
    state: State
    p: float | None
    marks: int
    editor: str


def boundaries(document: Document) -> list[int]:
    """The edges of the document's decisions, which the engine's units must not cross."""
    edges = {edge for decision in document.decisions for edge in decision[:2]}
    return sorted(edges - {0, len(document.tokens)})


def with_decisions(document: Document, units: Iterable[Unit]) -> Iterator[Unit]:
    """The engine's units, with the document's decisions in the place of those that they cover."""
    decisions = {decision.start: decision for decision in document.decisions}
    reached = 0
    for unit in units:
        if decision := decisions.get(unit.start):
            start, reached, form = decision[:3]
            yield Unit(start, reached, (Candidate(form, 1.0, start, reached),))
        elif unit.start >= reached:
            yield unit


def entries(document: Document, units: Iterable[Unit]) -> Iterator[Entry]:
    tokens = document.tokens
    decisions = {decision.start: decision for decision in document.decisions}
    proposed, make = State.PROPOSED, Entry._make
    for start, stop, candidates, is_word, _ in units:
        original = tokens[start].text if stop - start == 1 else original_of(tokens[start:stop])
        form, p = candidates[0][:2]
        if decision := decisions.get(start):
            _, _, form, state, marks, editor = decision
            odds = round(p, 4) if state is State.ACCEPTED and p < 1 else None
            yield make((start, stop, original, form, True, state, odds, marks, editor))
        else:
            odds = round(p, 4) if is_word else None
            yield make((start, stop, original, form, is_word, proposed, odds, 0, ""))


def original_of(tokens: Sequence[Token]) -> str:
    return " ".join([token.text for token in tokens if token.kind is not Kind.PAGE_MARK])


def places(tokens: Sequence[Token]) -> Iterator[tuple[str, int]]:
    """Each token's page, and its line among the printed lines of that page.

    Before the first page mark, lines are numbered as in the file.
    """
    page, on_page, last_line = "", 0, 0
    for text, kind, _, _, line in tokens:
        if kind is Kind.PAGE_MARK:
            page, on_page, last_line = text[1:-1], 0, 0
        elif line != last_line:
            on_page, last_line = on_page + 1, line
        yield page, on_page if page else line
