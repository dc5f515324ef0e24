"""A file becomes a text at once; a job then stores its tokens and has it normalized."""

import hashlib
import unicodedata
from pathlib import Path

from django.db import transaction

from antikva.jobs import queue
from antikva.jobs.models import Kind, Priority
from antikva.projects.models import Project, User
from antikva.texts.models import Print, Printer, Text
from normalizer.errors import InputError
from normalizer.formats import plain

SAMPLE = Path(__file__).with_name("sample.txt")


def add_text(
    project: Project,
    data: bytes,
    *,
    by: User,
    title: str,
    name: str = "",
    printer: str = "",
    year: int | None = None,
) -> Text:
    """Raises InputError, and stores nothing, if the file cannot be read."""
    if len(data) > plain.MAX_BYTES:
        raise InputError("too_large", megabytes=plain.MAX_MEGABYTES)
    if not plain.decode(data).strip("\ufeff\u200b \t\r\n"):
        raise InputError("empty")
    digest = hashlib.sha256(data).hexdigest()
    with transaction.atomic():
        source = Print.objects.create(
            project=project, printer=find_printer(project, printer), year=year
        )
        text = Text.objects.create(project=project, print=source, title=title[:300])
        text.files.create(name=name[:300], data=data, sha256=digest, uploaded_by=by)
        queue.enqueue(Kind.READ, project.pk, text.pk, priority=Priority.NEW_TEXT)
    return text


def find_printer(project: Project, name: str) -> Printer | None:
    """The project's printer of that name, however it was capitalized, or a new one."""
    name = unicodedata.normalize("NFC", " ".join(name.split()))
    if not name:
        return None
    known = (
        printer
        for printer in project.printers.all()
        if name.casefold() in map(str.casefold, [printer.name, *printer.other_names])
    )
    return next(known, None) or project.printers.get_or_create(name=name)[0]
