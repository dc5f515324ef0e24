"""The catalogue as a spreadsheet, with Hungarian or English headers."""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from antikva.catalogue import excerpts, fields
from antikva.catalogue.alphabet import loosely
from antikva.catalogue.entries import Entry
from antikva.catalogue.forms import FIELDS
from antikva.projects.models import Project
from normalizer.formats.sheets import Cell

MAX_ROWS = 5000
MAX_MEGABYTES = 10
TEXTS_APART = " | "

COLUMNS: dict[str, Any] = {
    **{name: each.label for name, each in FIELDS.items()},
    "texts": gettext_lazy("Texts"),
    "excerpts": gettext_lazy("Excerpts"),
    "key": gettext_lazy("Antikva’s key"),
}
_OTHER_HEADERS = {
    "rmny": "rmny szam, rmnyszam, rmny sorszam, rmny number, rmny no, rmny i, rmny sz",
    "authors": "author, author s, szerzo, szerzo k",
    "year": "date, evszam, kiadas eve, megjelenes eve, kiadasi ev, year of publication",
    "place": "town, varos, kiadas helye, megjelenes helye, kiadasi hely, nyomdahely",
    "printer": "press, publisher, nyomda, kiado",
    "pages": "extent pages, oldal, oldalak, oldalszam, terjedelem oldal",
    "words": "extent words, szo, szavak, szoszam, terjedelem szo",
    "extent": "extent, terjedelem",
    "survival": "fennmaradas, fennmaradt",
    "source": "forras, atiras forrasa",
    "left_out": "reason, reason left out, kihagyas oka",
    "texts": "text, szoveg",
    "excerpts": "excerpt, reszlet, szemelvenyek",
}


class Fault(NamedTuple):
    row: int
    column: str
    cause: str


class Row(NamedTuple):
    number: int
    # An empty cell gives no value, and so changes nothing.
    values: dict[str, Any]
    texts: str
    excerpts: str
    key: str


@dataclass
class Sheet:
    rows: list[Row] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)


def key_of(project: Project, entry: Entry) -> str:
    """It finds a print whose number and title were changed, but none in another installation."""
    return f"p{entry.print.pk}-{zlib.crc32(str(project.created_at.timestamp()).encode()):08x}"


def texts_of(entry: Entry) -> str:
    return TEXTS_APART.join(fields.tidy(text.title) for text in entry.texts)


def shown(name: str, value: Any) -> str:
    if isinstance(kind := FIELDS[name], fields.Choice):
        return str(kind.labels.get(value, ""))
    return (_("yes") if value else "") if name == "in_full" else value


def write(project: Project, entries: Sequence[Entry]) -> Iterator[list[Cell]]:
    yield [str(label) for label in COLUMNS.values()]
    for entry in entries:
        values = entry.values()
        cells: dict[str, Any] = {name: shown(name, values[name]) for name in FIELDS}
        cells |= {n: int(cells[n]) for n in ("year", "pages", "words") if cells[n].isdigit()}
        rest = texts_of(entry), excerpts.written(entry.excerpts), key_of(project, entry)
        yield [*cells.values(), *rest]


def read(table: Sequence[Sequence[str]]) -> Sheet:
    """Raises ValidationError if it is no catalogue at all."""
    headers = fields.in_any_language(COLUMNS)
    headers |= {word: name for name, words in _OTHER_HEADERS.items() for word in words.split(", ")}
    filled = [(number, cells) for number, cells in enumerate(table, 1) if any(cells)]
    if len(filled) > MAX_ROWS + 1:
        raise ValidationError(_("A catalogue may have %(limit)s rows.") % {"limit": MAX_ROWS})

    def named(cells: Sequence[str]) -> list[str]:
        return [headers.get(loosely(cell), "") for cell in cells]

    # A title or notes may stand above the header.
    top = max(filled[:20], key=lambda row: len(set(named(row[1])) - {""}), default=(0, []))
    columns = named(top[1])
    if not {"rmny", "title", "key"} & set(columns):
        raise ValidationError(
            _(
                "The table needs a header row with a column “RMNy” or “Title”. Download the"
                " catalogue to see all the columns."
            )
        )
    found = Sheet(ignored=[c for c, name in zip(top[1], columns, strict=True) if c and not name])
    for at, name in enumerate(columns):
        if name and name in columns[:at]:
            cause = _("It repeats the column “%(other)s”.") % {"other": top[1][columns.index(name)]}
            found.faults.append(Fault(top[0], top[1][at], cause))
    for number, cells in filled:
        if number > top[0] and named(cells) != columns:
            _read_row(found, number, cells, columns, top[1])
    if not (found.rows or found.faults):
        raise ValidationError(_("The table has no rows below its header."))
    return found


def _read_row(
    sheet: Sheet, number: int, cells: Sequence[str], columns: list[str], headers: Sequence[str]
) -> None:
    if any(cells[len(columns) :]):
        cause = _("It has more cells than the header. A value may need quotation marks.")
        sheet.faults.append(Fault(number, "", cause))
        return
    values, rest, faults = {}, {}, []
    for name, header, cell in zip(columns, headers, cells, strict=False):
        try:
            name = _unit_of(cell) if name == "extent" and cell else name
            if name in FIELDS and cell:
                values[name] = FIELDS[name].clean(cell)
            else:
                rest[name] = fields.tidy(cell)
        except ValidationError as error:
            faults.append(Fault(number, header, " ".join(error.messages)))
    sheet.faults += faults
    if not faults:
        others = (rest.get(name, "") for name in ("texts", "excerpts", "key"))
        sheet.rows.append(Row(number, values, *others))


def _unit_of(extent: str) -> str:
    words = loosely(extent)
    for unit, names in fields.UNITS.items():
        if words in fields.UNKNOWN or words.lstrip("0123456789 ") in names:
            return unit
    message = _("“%(text)s” has no unit. Write “120 pages” or “3400 words”.")
    raise ValidationError(message, params={"text": extent[:40]})
