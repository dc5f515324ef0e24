"""Pairs to learn from: `original<TAB>normalized`, a word or a passage a line.

A spreadsheet with those two columns serves too.
"""

import re

from normalizer.errors import InputError
from normalizer.formats import plain, signatures
from normalizer.knowledge import Pair
lazy from normalizer.formats import columns, sheets

LONGEST_LINE = 20_000

_HEADER = re.compile(r"(orig|eredeti|betűhű)[\w ]{0,12}\t(norm|modern|mai)[\w ]{0,16}", re.I)


def read(data: bytes) -> list[Pair]:
    text = "" if data.startswith(signatures.ZIP) else plain.decode(data)
    lines = plain.lines(text) if "\t" in text else _from_sheet(data)
    pairs: list[Pair] = []
    for number, line in enumerate(lines, 1):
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


def _from_sheet(data: bytes) -> list[str]:
    """A line for each row, so that a message can name it. A row with no form is passed over."""

    rows = sheets.read_rows(data)
    try:
        first, places = columns.find(rows)
    except InputError:
        first, places = 0, {}
    if "normalized" not in places:
        return [" ".join(row) for row in rows]
    picked = [places["original"], places["normalized"]]
    cells = ([" ".join("".join(row[at : at + 1]).split()) for at in picked] for row in rows[first:])
    return [""] * first + [f"{original}\t{form}" if form else "" for original, form in cells]


def _unquoted(cell: str) -> str:
    """Spreadsheets quote a cell that holds a comma or a quotation mark."""
    inner = cell[1:-1]
    is_quoted = len(cell) > 2 and cell[0] == cell[-1] == '"' and '"' not in inner.replace('""', "")
    return inner.replace('""', '"') if is_quoted else cell
