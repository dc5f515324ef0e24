"""Rows of cells in CSV, TSV and XLSX, as spreadsheets and people save them."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from normalizer.formats import plain, signatures
lazy from normalizer.formats import xlsx

Cell = str | int | float | None

MAX_MEGABYTES = 100

# A spreadsheet would run such a cell as a formula, unless an apostrophe stands before it.
_FORMULA = re.compile(r"'*(?:=|[-+@].)", re.DOTALL)
_FORMULA_STARTS = frozenset("'=-+@")
_DECLARED = re.compile(r'"?sep=(.)"?\n')
_SAMPLED_LINES = 500


def read_rows(data: bytes) -> list[list[str]]:
    """Every row, also the empty ones, so that a message can name a row. Cells are stripped.

    >>> read_rows(b'vr;"a;b"\\r\\n\\r\\n1;2')
    [['vr', 'a;b'], [], ['1', '2']]
    >>> read_rows(b'"\\t"\\nvr\\tur')
    [['"', '"'], ['vr', 'ur']]
    >>> read_rows(b"vr,ur\\nez\\tes,ez is\\nky,ki")[1]
    ['ez\\tes', 'ez is']
    """
    signatures.refuse_unreadable(data[:100])
    if data.startswith(signatures.ZIP):
        return [list(map(str.strip, row)) for row in xlsx.read(data)]
    text = "\n".join(plain.lines(plain.decode(data, MAX_MEGABYTES))).lstrip("\ufeff")
    if declared := _DECLARED.match(text):
        rows = _split(text[declared.end() - 1 :], declared[1])
    else:
        rows = _split(text, _separator(text))
    return [
        [c[1:] if c[:1] == "'" and _FORMULA.match(c) else c for c in map(str.strip, row)]
        for row in rows
    ]


def _separator(text: str) -> str:
    """The one that cuts most rows into the same number of cells. One column has none."""
    lines = [line for line in text.split("\n", _SAMPLED_LINES)[:_SAMPLED_LINES] if line.strip()]
    with_tabs = sum("\t" in line.strip() for line in lines)
    if with_tabs and 2 * with_tabs >= len(lines):
        return "\t"
    lines = [line for line in lines if line.strip(";,")] or ["a" + line for line in lines]

    def rows_alike(separator: str) -> int:
        rows = _split("\n".join(lines), separator)
        widths = Counter(len(row) for row in rows if len(row) > 1 and any(row))
        # A comma before a space is the text's own, unless every row has as many.
        is_prose = 2 * sum(separator + " " in line for line in lines) > widths.total()
        is_prose = is_prose and len(widths) > 1
        return 0 if is_prose or 2 * widths.total() < len(lines) else max(widths.values(), default=0)

    best = max(";,|", key=rows_alike)
    # A few tabs are a column that is mostly empty, unless something else cuts every row alike.
    return best if rows_alike(best) >= (len(lines) if with_tabs else 1) else "\t"


def _split(text: str, separator: str) -> list[list[str]]:
    """Spreadsheets quote cells. In a file that a person or a script wrote, a quote is a token."""
    try:
        rows = list(csv.reader(io.StringIO(text), delimiter=separator, strict=True))
        if '"' not in text or not _swallowed(rows, separator):
            return rows
    except csv.Error:
        pass
    return [line.split(separator) for line in text.removesuffix("\n").split("\n")]


def _swallowed(rows: list[list[str]], separator: str) -> bool:
    """Whether two bare quotation marks were taken to enclose what lies between them."""
    is_wide = any(len(row) > 1 for row in rows)
    return (is_wide and [separator] in rows) or any(
        "\t" in cell or ("\n" in cell and cell[0] in ("\n", separator))
        for row in rows
        for cell in row
    )


def write_csv(rows: Iterable[Sequence[Cell]], separator: str = ",") -> bytes:
    """UTF-8. Comma-separated files start with the mark that makes Excel read them so.

    >>> write_csv([["=1+1", '"', -2]], "\\t").decode().split()
    ["'=1+1", '\"\"\"\"', '-2']
    """
    written = io.StringIO()
    csv.writer(written, delimiter=separator, lineterminator="\n").writerows(
        [
            "'" + c if isinstance(c, str) and c[:1] in _FORMULA_STARTS and _FORMULA.match(c) else c
            for c in row
        ]
        for row in rows
    )
    return written.getvalue().encode("utf-8" if separator == "\t" else "utf-8-sig")


def write_xlsx(rows: Iterable[Sequence[Cell]], details: Mapping[str, str] | None = None) -> bytes:
    """Strings stay text whatever they start with. The details get a sheet of their own."""

    return xlsx.write({"Antikva": rows} | ({"Details": details.items()} if details else {}))
