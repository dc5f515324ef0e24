"""Putting a document together from what a reader finds in a file."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz.distance import Indel

from normalizer.errors import InputError
from normalizer.formats import plain
from normalizer.formats.document import Aside, Box, Decision, Details, Document, Mark, Page, State
from normalizer.letters import bare
from normalizer.tokens import Kind, Token, line_breaks, tokenize
lazy from normalizer.alignment.passages import align

SOFT_HYPHEN = "\u00ad"
LONGEST_LABEL = 28

_LETTERS = {"Ll", "Lu", "Lt", "Lm", "Lo", "Mn", "Mc", "Co"}
_NOT_IN_A_LABEL = re.compile(r"[\[\]|]")
_NOT_TEXT = re.compile(r"[\x00-\x08]")


class Gap(IntEnum):
    """What lies between two tokens. Where a file says several, the widest counts."""

    NONE = 0
    SPACE = 1
    LINE = 2
    PARAGRAPH = 3


_WHITE = ("", " ", "\n", "\n\n")


@lru_cache(maxsize=256)
def gap_of(before: str) -> Gap:
    return Gap(1 + min(line_breaks(before), 2)) if before else Gap.NONE


class Span(NamedTuple):
    """A form that the file gives to the code points `start:stop`."""

    start: int
    stop: int
    form: str
    state: State = State.IMPORTED
    marks: int = 0
    editor: str = ""
    # The form is a word of its own, even where the print runs it together with the next.
    is_word: bool = True
    # The file says that it is one unit, however many words it has, or even with none.
    is_unit: bool = False


class Transcript:
    def __init__(self) -> None:
        self.length = 0
        self.gap: int = Gap.NONE
        self.spans: list[Span] = []
        self.foreign: list[tuple[int, int]] = []
        self._pieces: list[str] = []
        self._pages: list[tuple[int, str, str]] = []
        self._boxes: list[tuple[int, Box]] = []
        self._asides: list[tuple[int, str, str]] = []

    def widen(self, gap: Gap) -> None:
        if gap > self.gap:
            self.gap = gap

    def add(self, text: str) -> int:
        """Add text after the gap that is due. Returns where it starts."""
        if self.gap and self.length:
            white = _WHITE[self.gap]
            self._pieces.append(white)
            self.length += len(white)
        self._pieces.append(text)
        start, self.gap = self.length, 0
        self.length += len(text)
        return start

    @property
    def last(self) -> str:
        return self._pieces[-1][-1:] if self._pieces else ""

    @property
    def ends_in_letter(self) -> bool:
        return bool(self.last) and unicodedata.category(self.last) in _LETTERS

    def break_word(self) -> None:
        """The word goes on after the next break. A soft hyphen says so where no hyphen does."""
        if self.ends_in_letter:
            gap, self.gap = self.gap, Gap.NONE
            self.add(SOFT_HYPHEN)
            self.gap = Gap.LINE if gap >= Gap.LINE else Gap.NONE

    def page(self, label: str = "", image: str = "") -> int:
        label = " ".join(_NOT_IN_A_LABEL.sub("", label).split())[:LONGEST_LABEL].strip()
        label = label or str(len(self._pages) + 1)
        self.widen(Gap.SPACE)
        start = self.add(f"[{label}]")
        self._pages.append((start, label, re.split(r"[/\\]", image)[-1]))
        self.gap = Gap.SPACE
        return start

    def box(self, box: Box) -> None:
        """Where the line that is added next stands on its page."""
        self._boxes.append((self.length, box))

    def aside(self, kind: str, text: str) -> None:
        if text := " ".join(text.split()):
            self._asides.append((self.length, kind, text))

    def document(
        self, format: str, details: Details | None = None, markup: bytes = b""
    ) -> Document:
        if self.length > plain.MAX_BYTES:
            raise InputError("too_long", millions=plain.MAX_MEGABYTES)
        text = "".join(self._pieces)
        if _NOT_TEXT.search(text):
            raise InputError("not_text")
        tokens = self._tokens(text)
        if all(token.kind is Kind.PAGE_MARK for token in tokens):
            raise InputError("empty")
        starts = [token.start for token in tokens]
        pages = [Page(bisect_left(starts, at), name, image, {}) for at, name, image in self._pages]
        page_starts = [page.start for page in pages]
        for at, box in self._boxes:
            position = bisect_left(starts, at)
            if position < len(tokens) and (number := bisect_right(page_starts, position)):
                pages[number - 1].boxes.setdefault(tokens[position].line, box)
        asides = [Aside(bisect_left(starts, at), kind, said) for at, kind, said in self._asides]
        decisions = list(
            _decisions(text, tokens, starts, _by_word(text, _joined(text, self.spans)))
        )
        if self.foreign:
            decisions = sorted([*decisions, *self._kept_as_printed(tokens, starts, decisions)])
        details = details or Details()
        return Document(text, tokens, format, details, decisions, asides, pages, markup)

    def _tokens(self, text: str) -> list[Token]:
        """A page may have any label, so the tokenizer is shown one that it knows in its place."""
        pieces, reached = [], 0
        for start, label, _ in self._pages:
            pieces += [text[reached:start], "[1]".ljust(len(label) + 2)]
            reached = start + len(label) + 2
        tokens = tokenize("".join(pieces) + text[reached:])
        for start, label, _ in self._pages:
            at = bisect_left(tokens, start, key=lambda token: token.start)
            tokens[at] = tokens[at]._replace(text=f"[{label}]")
            if at + 1 < len(tokens):
                after = tokens[at + 1]
                tokens[at + 1] = after._replace(before=after.before[len(label) - 1 :])
        return tokens

    def _kept_as_printed(
        self, tokens: list[Token], starts: list[int], decisions: list[Decision]
    ) -> Iterator[Decision]:
        taken = {at for decision in decisions for at in range(decision.start, decision.stop)}
        for start, stop in self.foreign:
            for at in range(bisect_left(starts, start), bisect_left(starts, stop)):
                token = tokens[at]
                # A Latin stem with a Hungarian ending is a Hungarian word.
                is_inside = token.start + len(token.text.rstrip(SOFT_HYPHEN)) <= stop
                if token.kind is Kind.WORD and is_inside and at not in taken:
                    taken.add(at)
                    form = token.text.rstrip(SOFT_HYPHEN)
                    yield Decision(at, at + 1, form, marks=int(Mark.FOREIGN))


def _joined(text: str, spans: list[Span]) -> list[Span]:
    """A blank form is none, unless the form before it holds its word: *meg* → *megvagyon*."""
    kept: list[Span] = []
    for span in spans:
        if span.form or span.is_unit or _is_inside_a_word(text, span):
            kept.append(span)
        elif kept and (last := kept[-1]).form and text[last.stop : span.start].isspace():
            form = bare(last.form).lower()
            alone, both = (bare(text[last.start : end]).lower() for end in (last.stop, span.stop))
            if Indel.distance(form, both.replace(" ", "")) < Indel.distance(form, alone):
                kept[-1] = last._replace(stop=span.stop)
    return kept


def _is_inside_a_word(text: str, span: Span) -> bool:
    return text[span.start - 1 : span.start].isalpha() or text[span.stop : span.stop + 1].isalpha()


def _by_word(text: str, spans: list[Span]) -> list[Span]:
    """A form for a whole passage is shared out among its words."""
    words, passages = [], []
    for span in spans:
        is_passage = " " in span.form and not span.is_unit
        if is_passage and len(text[span.start : span.stop].split()) > 1:
            passages.append(span)
        else:
            words.append(span)
    if passages:
        aligned = align([(text[span.start : span.stop], span.form) for span in passages])
        for span, (tokens, units) in zip(passages, aligned, strict=True):
            for first, stop, form in units:
                end = tokens[stop - 1].start + len(tokens[stop - 1].text)
                start = span.start + tokens[first].start
                words.append(Span(start, span.start + end, form, *span[3:]))
    return sorted(words)


def _decisions(
    text: str, tokens: list[Token], starts: list[int], spans: list[Span]
) -> Iterator[Decision]:
    """Spans grow to whole tokens, and those that share a token become one decision."""
    at = 0
    while at < len(spans):
        start, reached, form, state, marks, editor, is_word, _ = spans[at]
        first = max(bisect_right(starts, start) - 1, 0)
        form = text[starts[first] : start] + form
        at += 1
        while True:
            stop = bisect_left(starts, reached, first)
            end = starts[stop - 1] + len(tokens[stop - 1].text)
            if at == len(spans) or spans[at].start >= end:
                break
            following = spans[at]
            between = text[reached : following.start]
            form += (between or " " * (is_word and following.is_word)) + following.form
            reached, marks, at = max(reached, following.stop), marks | following.marks, at + 1
        while first < stop and tokens[first].kind is Kind.PAGE_MARK:
            first += 1
        while first < stop and tokens[stop - 1].kind is Kind.PAGE_MARK:
            stop -= 1
        if first < stop:
            form = " ".join((form + text[reached:end].rstrip(SOFT_HYPHEN)).split())
            if not marks & Mark.FOREIGN.value:
                form = unicodedata.normalize("NFC", form)
            yield Decision(first, stop, form, state, marks, editor)
