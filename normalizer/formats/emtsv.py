"""What e-magyar's tokenizer would give: a header, a word a line, a blank line after a sentence.

Its analysers read `form` and `wsafter`, add their own columns, and hand the rest on.
"""

from collections.abc import Iterable

from normalizer.formats.document import Document
from normalizer.formats.sentences import sentences, token_ids
from normalizer.units import Unit


def write(document: Document, units: Iterable[Unit]) -> str:
    lines = ["form\twsafter\toriginal\ttoken_id\tstate\n"]
    for sentence in sentences(document, units):
        spaces = ['" "' if word.has_space_before else '""' for word in sentence[1:]] + [r'"\n"']
        for (form, _, entry), space in zip(sentence, spaces, strict=True):
            state = entry.state if entry.is_normalized else "_"
            original = " ".join(entry.original.split())
            lines.append(f"{form}\t{space}\t{original}\t{token_ids(document, entry)}\t{state}\n")
        lines.append("\n")
    return "".join(lines)
