"""Files for the browser to save."""

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

TYPES = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "zip": "application/zip",
}


def attachment(data: bytes, title: str, extension: str) -> HttpResponse:
    name = f"{slugify(title, allow_unicode=True)[:100] or 'antikva'}.{extension}"
    disposition = content_disposition_header(True, name)
    return HttpResponse(data, TYPES[extension], headers={"Content-Disposition": disposition})
