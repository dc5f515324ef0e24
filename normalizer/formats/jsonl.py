"""One JSON object for each unit of words, with its best candidates."""

import json
from collections.abc import Iterable

from normalizer.formats.document import Document, State
from normalizer.formats.entries import original_of
from normalizer.units import Unit

_encode = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode
# JSON allows these in a string, but some readers take them for line ends.
_LINE_ENDS = {0x85: "\\u0085", 0x2028: "\\u2028", 0x2029: "\\u2029"}


def write(document: Document, units: Iterable[Unit]) -> str:
    tokens = document.tokens
    decisions = {decision.start: decision for decision in document.decisions}
    lines = []
    for start, stop, candidates, is_word, _ in units:
        if not is_word:
            continue
        listed = []
        for text, p, first, last, _ in candidates:
            entry: dict[str, object] = {"text": text, "p": round(p, 5)}
            if (first, last) != (start, stop):
                entry |= {"original": original_of(tokens[first:last]), "tokens": [first, last]}
            listed.append(entry)
        unit = {
            "line": tokens[start].line,
            "original": original_of(tokens[start:stop]),
            "tokens": [start, stop],
            "state": decisions[start].state if start in decisions else State.PROPOSED,
            "candidates": listed,
        }
        lines.append(_encode(unit) + "\n")
    text = "".join(lines)
    for code, escaped in _LINE_ENDS.items():
        text = text.replace(chr(code), escaped)
    return text
