"""Plain text, with page marks such as `[113v]`."""

import re
from collections.abc import Iterable

from charset_normalizer import from_bytes

from normalizer.errors import InputError
from normalizer.formats import signatures
from normalizer.formats.document import Document
from normalizer.tokens import Kind, line_breaks
from normalizer.units import Unit

MAX_MEGABYTES = 20
MAX_BYTES = MAX_MEGABYTES * 2**20
LONGEST_PRINTED_LINE = 120

_NOT_TEXT = re.compile(r"[\x00-\x08\x0e-\x19]")
# What á, é, ö, ő and ſ turn into when a damaged UTF-8 file is taken for Windows-1250.
_UTF8_AS_CP1250 = re.compile("Ă[ˇ©¶]|Ĺ[‘ż]")
_BLANK = re.compile(r"[\s\ufeff\u200b]*+")
_LINE_END = re.compile(r"\r\n?")


def decode(data: bytes, megabytes: int = MAX_MEGABYTES) -> str:
    if len(data) > megabytes * 2**20:
        raise InputError("too_large", megabytes=megabytes)
    signatures.refuse_unreadable(data[:100])
    # Early spelling looks like noise to the detector, so its measure of noise is turned off.
    matches = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1250"], threshold=1e9)
    match = min(matches, key=lambda each: each.encoding == "cp1250", default=None)
    text = "" if match is None else str(match)
    if match is None or _NOT_TEXT.search(text):
        raise InputError("not_text")
    if match.encoding == "cp1250" and _UTF8_AS_CP1250.search(text):
        sound = data.decode(errors="replace").partition("\ufffd")[0]
        raise InputError("text_damaged", line=len(lines(sound)))
    if _BLANK.fullmatch(text):
        raise InputError("empty")
    return text


def lines(text: str) -> list[str]:
    return _LINE_END.sub("\n", text).split("\n")


def read(data: bytes) -> Document:
    return Document.from_text(decode(data))


def write(document: Document, units: Iterable[Unit]) -> str:
    """One line for each line read.

    A unit goes whole on the line where it starts, and takes the punctuation that clings to it.
    """
    tokens = document.tokens
    pieces: list[str] = []
    moved_up, crossed = False, ""
    for start, stop, candidates, _, _ in units:
        before, form = tokens[start].before, candidates[0].text
        if crossed and not before and stop == start + 1 and tokens[start].kind is Kind.PUNCTUATION:
            pieces.append(form)
            continue
        if moved_up or not form:
            before = before if line_breaks(before) else ""
        pieces += (crossed, before, form)
        crossed = ""
        moved_up = not form and (moved_up or bool(before) or not start)
        for token in tokens[start + 1 : stop]:
            if token.kind is Kind.PAGE_MARK:
                crossed += token.before + token.text
                moved_up = False
            elif breaks := line_breaks(token.before):
                crossed += "\n" * breaks
                moved_up = True
    pieces += crossed, document.text[tokens[-1].start + len(tokens[-1].text) if tokens else 0 :]
    return _LINE_END.sub("\n", "".join(pieces))


def write_paragraphs(document: Document, units: Iterable[Unit]) -> str:
    """The print's lines run on. An empty line ends a paragraph, and so does a very long one."""
    tokens, line_start = [], 0
    for token in document.tokens:
        if token.before not in ("", " "):
            breaks = line_breaks(token.before)
            ends = breaks > 1 or (breaks and token.start - line_start > LONGEST_PRINTED_LINE)
            line_start = token.start if breaks else line_start
            token = token._replace(before="\n\n" if ends else " ")
        tokens.append(token)
    return write(Document(document.text, tokens), units).strip() + "\n"
