"""An upload's images become a text's scans, a few seconds' worth in each job."""

import time
from collections.abc import Callable
from functools import partial

from antikva.exchange import receiving, stored
from antikva.exchange.models import StoredFile, Upload
from antikva.jobs.models import Kind, Priority
from antikva.texts import scans
from normalizer.errors import InputError
from normalizer.formats import archives, bundles, files, images

SECONDS_PER_JOB = 3


def convert(upload: Upload) -> None:
    """A damaged image is named on the text's page of images, and does not stop the rest."""
    assert upload.text
    listed = _listed(upload)
    deadline = time.monotonic() + SECONDS_PER_JOB
    for done, (name, read) in enumerate(listed[upload.done :], upload.done + 1):
        try:
            scans.add(upload.text, name, images.for_browser(read(), name))
        except InputError as error:
            upload.note(error if "name" in error.details else error.in_file(name))
        upload.report(done=done, total=len(listed))
        if time.monotonic() > deadline and done < len(listed):
            scans.place(upload.text, by_name_only=True)
            return receiving.hand_on(upload, Kind.IMAGES, Priority.OPEN_TEXT)
    scans.place(upload.text)
    stored.delete(upload.files.all())
    if not upload.faults:
        upload.delete()


def _listed(upload: Upload) -> list[tuple[str, Callable[[], bytes]]]:
    """An upload with no preview was sent as images, so anything else in it is a fault."""
    found: list[tuple[str, Callable[[], bytes]]] = []
    for file in upload.files.order_by("pk"):
        if file.kind == StoredFile.Kind.ARCHIVE:
            try:
                found += _inside(file, must_have_any=not upload.preview)
            except InputError as error:
                upload.note(error.in_file(file.name))
        elif file.kind == StoredFile.Kind.IMAGE or not upload.preview:
            found.append((file.name, partial(_whole, file)))
    return found


def _inside(file: StoredFile, must_have_any: bool) -> list[tuple[str, Callable[[], bytes]]]:
    archive = archives.Archive(stored.open(file))
    names = bundles.images(archive) if files.is_bundle(archive) else []
    if must_have_any and not names:
        raise InputError("zip_no_images")
    return [(name, partial(archive.read, name)) for name in names]


def _whole(file: StoredFile) -> bytes:
    return stored.open(file).read()
