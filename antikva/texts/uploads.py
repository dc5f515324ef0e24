"""A file becomes a text at once; a job then stores its tokens and has it normalized."""

import hashlib
import unicodedata
from collections.abc import Sequence
from pathlib import Path

from django.db import transaction

from antikva.jobs import queue
from antikva.jobs.models import Kind, Priority
from antikva.projects.models import Project, User
from antikva.texts.details import add_excerpts, new_print
from antikva.texts.models import Printer, SourceFile, Text
from normalizer import tokens as engine
from normalizer.formats import files
from normalizer.formats.document import Details
from normalizer.formats.transcript import SOFT_HYPHEN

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
    """With no preview. Raises InputError, and stores nothing, if the file cannot be read."""
    document = files.read(data, name)
    found = {"format": document.format, "fingerprint": fingerprint(document.tokens)}
    file = SourceFile(name=name[:300], data=data, uploaded_by=by, **found)
    return create(project, file, Details(title, printer=printer, year=year))


@transaction.atomic
def create(project: Project, file: SourceFile, details: Details) -> Text:
    source = new_print(project, details, find_printer(project, details.printer[:200]))
    text = Text.objects.create(project=project, print=source, title=details.title[:300])
    text.files.add(file, bulk=False)
    add_excerpts(text, details)
    queue.enqueue(Kind.READ, project.pk, text.pk, priority=Priority.NEW_TEXT)
    return text


def fingerprint(tokens: Sequence[engine.Token]) -> str:
    """Of the letters alone: neither the layout nor the way of saving them counts."""
    letters = "".join([token.text for token in tokens if token.kind is not engine.Kind.PAGE_MARK])
    letters = unicodedata.normalize("NFC", letters.replace(SOFT_HYPHEN, ""))
    return hashlib.sha256(letters.encode(errors="replace")).hexdigest()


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
