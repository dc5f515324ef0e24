"""Between the engine's tokens and the stored ones."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from antikva import bulk
from antikva.texts.models import Screen, Text, Token
from normalizer import tokens as engine
from normalizer.formats.document import Document

COLUMNS = [
    "text_id",
    "position",
    "transcription",
    "kind",
    "before",
    "offset",
    "line",
    "page",
    "page_line",
]
# Few enough that an editor's decision does not wait long for SQLite's one write lock.
TOKENS_PER_TRANSACTION = 3000
# A screen ends at a page mark, else at a line's end, else anywhere, once it has this many tokens.
SCREEN_AT_PAGE, SCREEN_AT_LINE, SCREEN_ANYWHERE = 150, 300, 500


def store(text: Text, document: Document) -> None:
    """Goes on where an interrupted run stopped."""
    tokens = document.tokens
    rows = [
        (text.pk, at, token.text, int(token.kind), token.before, token.start, token.line, *place)
        for at, (token, place) in enumerate(zip(tokens, _places(tokens), strict=True))
    ]
    for batch in bulk.batches(rows, TOKENS_PER_TRANSACTION):
        with Text.writing(text.pk) as locked:
            if locked.tokens.filter(position=batch[0][1]).exists():
                continue
            bulk.insert(Token, COLUMNS, batch)
            if batch[-1] is rows[-1]:
                spans = enumerate(pairwise([*screen_starts(tokens), len(tokens)]), 1)
                screens = [(text.pk, number, *span) for number, span in spans]
                bulk.insert(Screen, ["text_id", "number", "start", "stop"], screens)
                locked.token_count = len(tokens)
                locked.ending = document.text[tokens[-1].start + len(tokens[-1].text) :]


def _places(tokens: Sequence[engine.Token]) -> Iterator[tuple[str, int]]:
    """Each token's page, and its line among the printed lines of that page.

    Before the first page mark, lines are numbered as in the file.
    """
    on_page = last_line = 0
    for token, page in zip(tokens, engine.pages(tokens), strict=True):
        if token.kind is engine.Kind.PAGE_MARK:
            on_page = last_line = 0
        elif token.line != last_line:
            on_page, last_line = on_page + 1, token.line
        yield page, on_page if page else token.line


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


def document(text: Text) -> Document:
    tokens, offset = [], 0
    for token in load(text):
        offset += len(token.before)
        tokens.append(token if token.start == offset else token._replace(start=offset))
        offset += len(token.text)
    return Document("".join(token.before + token.text for token in tokens) + text.ending, tokens)
