"""Pairs to learn from: `original<TAB>normalized`, a word or a passage a line."""

import re

from normalizer.errors import InputError
from normalizer.formats import plain
from normalizer.knowledge import Pair

LONGEST_LINE = 20_000

_HEADER = re.compile(r"(orig|eredeti|betűhű)[\w ]{0,12}\t(norm|modern|mai)[\w ]{0,16}", re.I)


def read(data: bytes) -> list[Pair]:
    pairs = []
    for number, line in enumerate(plain.lines(plain.decode(data)), 1):
        if not line.strip():
            continue
        if len(line) > LONGEST_LINE:
            raise InputError("pair_too_long", line=number, limit=LONGEST_LINE)
        columns = [_unquoted(column.strip()) for column in line.split("\t")]
        # Spreadsheets pad rows with empty cells.
        while len(columns) > 2 and not columns[-1]:
            columns.pop()
        if len(columns) != 2:
            raise InputError("pair_columns", line=number, columns=len(columns))
        if not columns[0]:
            raise InputError("pair_empty", line=number)
        if pairs or not _HEADER.fullmatch("\t".join(columns)):
            pairs.append((columns[0], columns[1]))
    return pairs


def _unquoted(cell: str) -> str:
    """Spreadsheets quote a cell that holds a comma or a quotation mark."""
    inner = cell[1:-1]
    is_quoted = len(cell) > 2 and cell[0] == cell[-1] == '"' and '"' not in inner.replace('""', "")
    return inner.replace('""', '"') if is_quoted else cell
