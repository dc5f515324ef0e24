"""The normalized text as sentences of words, which is what analysers take."""

import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from normalizer.formats.document import Document
from normalizer.formats.entries import Entry, entries
from normalizer.formats.transcript import Gap, gap_of
from normalizer.tokens import Kind, tokenize
from normalizer.units import Unit

# Prints may go for pages without a full stop, and parsers cannot take that.
LONG, LONGEST = 100, 250
_FINAL = frozenset(".!?…")
_CLOSING = frozenset(")]»”\"'’")


class Word(NamedTuple):
    """A split unit has several words, and a dropped one has none."""

    form: str
    has_space_before: bool
    entry: Entry


def sentences(document: Document, units: Iterable[Unit]) -> Iterator[list[Word]]:
    """One ends with its paragraph, or at a full stop that a capital or a new line follows."""
    tokens = document.tokens
    sentence: list[Word] = []
    gap: int = Gap.NONE
    may_end = False
    for entry in entries(document, units):
        first = tokens[entry.start]
        gap = max(gap, gap_of(first.before))
        if first.kind is Kind.PAGE_MARK:
            gap = min(gap, Gap.LINE) or Gap.SPACE
            continue
        for form, is_apart in _words(entry.form):
            gap = gap or is_apart
            if (
                gap
                and sentence
                and (
                    gap == Gap.PARAGRAPH
                    or (may_end and (gap == Gap.LINE or form[0].isupper() or form in "„«"))
                    or len(sentence) >= (LONG if gap == Gap.LINE else LONGEST)
                )
            ):
                yield sentence
                sentence = []
            # A full stop after a number makes it an ordinal.
            is_final = form in _FINAL and not (sentence and sentence[-1].form.isdigit())
            may_end = is_final or (may_end and not gap and form in _CLOSING)
            sentence.append(Word(form, bool(gap), entry))
            gap = 0
    if sentence:
        yield sentence


@lru_cache(maxsize=2**16)
def _words(form: str) -> tuple[tuple[str, bool], ...]:
    form = unicodedata.normalize("NFC", form)
    if form.isalpha():
        return ((form, False),)
    return tuple((t.text, bool(t.before)) for t in tokenize(form) if not t.text.isspace())


def token_ids(document: Document, entry: Entry) -> str:
    """The ids of the tokens that a word was made from, with commas between them."""
    ids, tokens = document.token_ids(), document.tokens
    if entry.stop - entry.start == 1:
        return str(ids[entry.start])
    held = range(entry.start, entry.stop)
    return ",".join(str(ids[at]) for at in held if tokens[at].kind is not Kind.PAGE_MARK)
