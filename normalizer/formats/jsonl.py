"""One JSON object for each unit of words, with its best candidates."""

import json
from collections.abc import Iterable, Sequence

from normalizer.formats.document import Document
from normalizer.tokens import Kind, Token
from normalizer.units import Unit

_encode = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode
# JSON allows these in a string, but some readers take them for line ends.
_LINE_ENDS = {0x85: "\\u0085", 0x2028: "\\u2028", 0x2029: "\\u2029"}


def write(document: Document, units: Iterable[Unit]) -> str:
    tokens = document.tokens
    lines = []
    for start, stop, candidates, is_word, _ in units:
        if not is_word:
            continue
        listed = []
        for text, p, first, last, _ in candidates:
            entry: dict[str, object] = {"text": text, "p": round(p, 5)}
            if (first, last) != (start, stop):
                entry |= {"original": _original(tokens[first:last]), "tokens": [first, last]}
            listed.append(entry)
        unit = {
            "line": tokens[start].line,
            "original": _original(tokens[start:stop]),
            "tokens": [start, stop],
            "candidates": listed,
        }
        lines.append(_encode(unit) + "\n")
    text = "".join(lines)
    for code, escaped in _LINE_ENDS.items():
        text = text.replace(chr(code), escaped)
    return text


def _original(tokens: Sequence[Token]) -> str:
    return " ".join([token.text for token in tokens if token.kind is not Kind.PAGE_MARK])
