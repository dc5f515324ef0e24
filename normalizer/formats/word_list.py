"""One word a line, in running order."""

from normalizer.formats import plain
from normalizer.formats.document import Document
from normalizer.tokens import one_a_line


def read(data: bytes) -> Document:
    lines = plain.lines(plain.decode(data))
    return Document("\n".join(lines), one_a_line(lines))
