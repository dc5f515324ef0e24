"""Between the engine's tokens and the stored ones."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

import regex
from django.db.models import F, QuerySet
from msgspec import json

from antikva import bulk
from antikva.texts.models import Aside, Page, Screen, Text, Token
from normalizer import tokens as engine
from normalizer.formats import document as read
from normalizer.formats.document import Document
from normalizer.formats.entries import places

COLUMNS = ["position", "transcription", "kind", "before", "offset", "line", "page", "page_line"]
# Few enough that an editor's decision does not wait long for SQLite's one write lock.
TOKENS_PER_TRANSACTION = 3000
# A screen ends at a page mark, else at a line's end, else anywhere, once it has this many tokens.
SCREEN_AT_PAGE, SCREEN_AT_LINE, SCREEN_ANYWHERE = 150, 300, 500

_ENDING = regex.compile(r"(?r)[\s\ufeff\u200b]*\Z")


def store(text: Text, document: Document) -> None:
    """Goes on where an interrupted run stopped."""
    rows = _rows(document.tokens, text.pk)
    for batch in bulk.batches(rows, TOKENS_PER_TRANSACTION):
        with Text.writing(text.pk) as locked:
            if locked.tokens.filter(position=batch[0][0]).exists():
                continue
            bulk.insert(Token, [*COLUMNS, "text_id"], batch)
            if batch[-1] is rows[-1]:
                _lay_out(locked, document)


def rewrite(text: Text, document: Document, lasting: Mapping[int, int]) -> QuerySet[Token]:
    """Store other tokens, inside `Text.writing`. Those that last, from one position to another,
    keep their ids. The rest are returned, to be deleted once nothing is anchored to them.
    """
    rows = _rows(document.tokens, text.pk)
    old = list(text.tokens.order_by("position").values_list(*COLUMNS, "pk"))
    end = max(len(old), len(rows))
    # No two tokens may share a position, even for a moment.
    first_moved = next((at for at in range(end) if lasting.get(at) != at), end)
    text.tokens.filter(position__gte=first_moved).update(position=F("position") + end)
    changed = [
        (*rows[to][:-1], old[at][-1])
        for at, to in lasting.items()
        if at >= first_moved or rows[to][:-1] != old[at][:-1]
    ]
    bulk.update(Token, COLUMNS, changed)
    kept = set(lasting.values())
    bulk.insert(Token, [*COLUMNS, "text_id"], [row for row in rows if row[0] not in kept])
    for outdated in text.screens, text.pages, text.asides:
        outdated.all().delete()
    _lay_out(text, document)
    text.scans.filter(token__opens=None).update(token=None)
    return text.tokens.filter(position__gte=end)


def _rows(tokens: Sequence[engine.Token], text_id: int) -> list[tuple]:
    return [
        (at, text, int(kind), before, start, line, *place, text_id)
        for at, ((text, kind, before, start, line), place) in enumerate(
            zip(tokens, places(tokens), strict=True)
        )
    ]


def _lay_out(text: Text, document: Document) -> None:
    tokens = document.tokens
    spans = enumerate(pairwise([*screen_starts(tokens), len(tokens)]), 1)
    screens = [(text.pk, number, *span) for number, span in spans]
    bulk.insert(Screen, ["text_id", "number", "start", "stop"], screens)
    described = {page.start: (page.image[-300:], page.boxes) for page in document.pages}
    opening = text.tokens.filter(kind=engine.Kind.PAGE_MARK) | text.tokens.filter(position=0)
    pages = [
        (text.pk, pk, start, label, image, json.encode(boxes).decode())
        for pk, start, label in opening.values_list("pk", "position", "page")
        if start < len(tokens)
        for image, boxes in [described.get(start, ("", {}))]
    ]
    bulk.insert(Page, ["text_id", "token_id", "start", "label", "image", "boxes"], pages)
    asides = [(text.pk, *aside) for aside in document.asides]
    bulk.insert(Aside, ["text_id", "position", "kind", "words"], asides)
    text.token_count = len(tokens)
    text.ending = _ENDING.match(document.text)[0]


def screen_starts(tokens: Sequence[engine.Token]) -> list[int]:
    starts = [0]
    for at, token in enumerate(tokens):
        size = at - starts[-1]
        if size >= SCREEN_AT_PAGE and (
            token.kind is engine.Kind.PAGE_MARK
            or (size >= SCREEN_AT_LINE and token.line != tokens[at - 1].line)
            or (size >= SCREEN_ANYWHERE and token.before)
            or size >= 2 * SCREEN_ANYWHERE
        ):
            starts.append(at)
    return starts


def load(text: Text, start: int = 0, stop: int | None = None) -> list[engine.Token]:
    """The tokens as they now read, with corrections."""
    stored = text.tokens.filter(position__gte=start).order_by("position")
    if stop is not None:
        stored = stored.filter(position__lt=stop)
    kinds = {int(kind): kind for kind in engine.Kind}
    rows = stored.values_list("transcription", "kind", "before", "offset", "line")
    return [
        engine.Token(transcription, kinds[kind], before, offset, line)
        for transcription, kind, before, offset, line in rows
    ]


def ids(text: Text) -> list[int]:
    return list(text.tokens.order_by("position").values_list("pk", flat=True))


def document(text: Text) -> Document:
    tokens, offset = [], 0
    for token in load(text):
        offset += len(token.before)
        tokens.append(token if token.start == offset else token._replace(start=offset))
        offset += len(token.text)
    written = "".join([token.before + token.text for token in tokens]) + text.ending
    return Document(written, tokens, ids=ids(text))


def with_layout(text: Text, document: Document) -> Document:
    """With the names of its images, and what stands apart from the running text."""
    pages = text.pages.order_by("start").values_list("start", "label", "token__scan__name", "image")
    asides = text.asides.order_by("pk").values_list("position", "kind", "words")
    return replace(
        document,
        pages=[read.Page(start, label, scan or image, {}) for start, label, scan, image in pages],
        asides=list(map(read.Aside._make, asides)),
    )
