"""Files for the browser to save."""

from collections.abc import Iterable, Sequence

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from normalizer.formats import sheets

TYPES = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "zip": "application/zip",
    "docx": "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
    "txt": "text/plain; charset=utf-8",
}


def file_name(title: str) -> str:
    return slugify(title, allow_unicode=True)[:100] or "antikva"


def attachment(data: bytes, title: str, extension: str) -> HttpResponse:
    disposition = content_disposition_header(True, f"{file_name(title)}.{file_name(extension)}")
    kind = TYPES.get(extension, "application/octet-stream")
    return HttpResponse(data, kind, headers={"Content-Disposition": disposition})


def spreadsheet(rows: Iterable[Sequence[sheets.Cell]], title: str, extension: str) -> HttpResponse:
    """CSV if that is asked for, and else XLSX."""
    if extension == "csv":
        return attachment(sheets.write_csv(rows), title, "csv")
    return attachment(sheets.write_xlsx(rows), title, "xlsx")
