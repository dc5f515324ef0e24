"""Excel workbooks as rows. The libraries that write them take 20 s for a long text."""

import io
import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, datetime, time
from functools import cache

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from normalizer.errors import InputError
from normalizer.formats import office
from normalizer.formats.archives import Archive
from normalizer.formats.escaping import escape
from normalizer.formats.sheets import Cell

MAX_ROWS = 2**20
MAX_CELLS = 30_000_000
MAX_UNPACKED_MEGABYTES = 600

_XMLNS = f'xmlns="{office.SCHEMAS}/spreadsheetml/2006/main"'
# Style 1 is Excel's "Text", under which a cell stays text even after it is edited.
_STYLES = (
    f'<styleSheet {_XMLNS}><fonts><font><sz val="11"/><name val="Calibri"/></font></fonts>'
    '<fills><fill><patternFill patternType="none"/></fill></fills><borders><border/></borders>'
    '<cellStyleXfs><xf/></cellStyleXfs><cellXfs><xf/><xf numFmtId="49" applyNumberFormat="1"/>'
    '</cellXfs><cellStyles><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>'
    "</styleSheet>"
)
_VIEW = (
    '<sheetViews><sheetView workbookViewId="0"><pane ySplit="1" topLeftCell="A2" state="frozen"/>'
    '</sheetView></sheetViews><sheetFormatPr defaultColWidth="16" defaultRowHeight="15"/>'
)
_LIKE_AN_ESCAPE = re.compile("_(?=x[0-9A-Fa-f]{4}_)")


def read(data: bytes) -> list[list[str]]:
    """The first visible sheet that has anything on it."""
    archive = Archive(io.BytesIO(data))
    archive.check_size(archive.names, MAX_UNPACKED_MEGABYTES)
    for name in archive.names:
        if "worksheets/" in name:
            _check_extent(archive.read(name))
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for sheet in workbook.sheets_metadata:
            if sheet.visible != SheetVisibleEnum.Visible:
                continue
            opened = workbook.get_sheet_by_name(sheet.name, load_merged_cells=False)
            if rows := opened.to_python(skip_empty_area=False):
                return [[c if type(c) is str else _as_text(c) for c in row] for row in rows]
    except CalamineError as error:
        raise InputError("zip_damaged") from error
    raise InputError("empty")


def _check_extent(sheet: bytes) -> None:
    """One stray cell far away would have the whole rectangle up to it filled in."""
    columns = set(re.findall(rb' r="([A-Z]+)', sheet))
    width = max((int(letters[:4], 36) for letters in columns), default=0)
    height = max(map(int, re.findall(rb'row r="(\d{1,9})', sheet)), default=0)
    # Read in base 36, column A is 10, and no column is less than its number plus 9.
    if (width - 9) * height > MAX_CELLS:
        raise InputError("table_large", limit=MAX_CELLS)


def _as_text(cell: object) -> str:
    # A Hungarian spreadsheet takes the words *igaz* and *hamis* for truth values.
    if isinstance(cell, bool):
        return "igaz" if cell else "hamis"
    if isinstance(cell, float):
        return f"{cell:.15g}"
    if isinstance(cell, datetime) and cell.time() == time():
        cell = cell.date()
    return cell.isoformat() if isinstance(cell, date) else str(cell)


def write(sheets: Mapping[str, Iterable[Sequence[Cell]]]) -> bytes:
    strings: list[str] = []

    @cache
    def text_cell(text: str) -> str:
        kept = escape(_LIKE_AN_ESCAPE.sub("_x005F_", text))
        strings.append(f'<si><t xml:space="preserve">{kept}</t></si>')
        return f'<c s="1" t="s"><v>{len(strings) - 1}</v></c>'

    def cell(value: Cell) -> str:
        if value in ("", None):
            return "<c/>"
        return text_cell(value) if isinstance(value, str) else f"<c><v>{value:.15g}</v></c>"

    listed, worksheets = "", {}
    for n, (name, rows) in enumerate(sheets.items(), 1):
        lines = [f"<row>{''.join(map(cell, row))}</row>" for row in rows]
        if len(lines) > MAX_ROWS:
            raise InputError("table_rows", limit=MAX_ROWS)
        sheet = f"<worksheet {_XMLNS}>{_VIEW}<sheetData>{''.join(lines)}</sheetData></worksheet>"
        worksheets[f"worksheets/sheet{n}.xml"] = "worksheet", sheet
        listed += f'<sheet name="{name}" sheetId="{n}" r:id="sheet{n}"/>'
    main = f'<workbook {_XMLNS} xmlns:r="{office.RELATIONS}"><sheets>{listed}</sheets></workbook>'
    parts = {
        "workbook.xml": ("sheet.main", main),
        **worksheets,
        "styles.xml": ("styles", _STYLES),
        "sharedStrings.xml": ("sharedStrings", f"<sst {_XMLNS}>{''.join(strings)}</sst>"),
    }
    return office.pack("xl", "spreadsheetml", parts)
