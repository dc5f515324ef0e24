"""Sorting the files that were dropped together into texts."""

from collections.abc import Sequence
from itertools import takewhile
from pathlib import PurePath
from typing import Any

from django.db import transaction

from antikva import bulk
from antikva.exchange.models import StoredFile, Upload
from antikva.jobs import queue
from antikva.jobs.models import Kind as JobKind
from antikva.jobs.models import Priority
from antikva.projects.models import Project, User
from antikva.texts.models import Text
from normalizer.formats.archives import natural_order

Kind = StoredFile.Kind


def receive(
    project: Project,
    files: Sequence[StoredFile],
    *,
    by: User,
    typed: dict[str, Any] | None = None,
    correcting: Text | None = None,
) -> None:
    """Each text among the files is read by a job of its own, for its preview."""
    groups = _groups(sorted(files, key=lambda file: natural_order(file.name)))
    for group in groups:
        name, own = _name(group), dict(typed or {})
        if own.get("title") and len(groups) > 1 and name:
            own["title"] += f": {PurePath(name).stem}"
        upload = Upload(project=project, by=by, name=name, text=correcting, typed=own)
        _start(upload, group, JobKind.PREVIEW)


def receive_images(text: Text, files: Sequence[StoredFile], *, by: User) -> None:
    upload = Upload(project=text.project, by=by, text=text, step=Upload.Step.IMAGES)
    _start(upload, files, JobKind.IMAGES)


@transaction.atomic
def _start(upload: Upload, files: Sequence[StoredFile], kind: JobKind) -> None:
    upload.save()
    for batch in bulk.batches([file.pk for file in files], 1000):
        StoredFile.objects.filter(pk__in=batch).update(upload=upload)
    hand_on(upload, kind)


def hand_on(
    upload: Upload, kind: JobKind, priority: Priority = Priority.NEW_TEXT, **options: Any
) -> None:
    job = queue.enqueue(
        kind, upload.project_id, upload.text_id, priority=priority, upload=upload.pk, **options
    )
    upload.report(job=job)


def _groups(files: Sequence[StoredFile]) -> list[list[StoredFile]]:
    """Loose pages of one format are one text. An image goes with the file of its name."""

    def of_kind(*kinds: Kind) -> list[StoredFile]:
        return [file for file in files if file.kind in kinds]

    books = [pages for kind in (Kind.PAGE, Kind.ALTO) if (pages := of_kind(kind))]
    for book in books[:1]:
        book += of_kind(Kind.COMPANION)
    alone = of_kind(Kind.ARCHIVE, Kind.OTHER) + ([] if books else of_kind(Kind.COMPANION))
    groups = books + [[file] for file in alone]
    by_stem = {PurePath(file.name).stem: group for group in groups[::-1] for file in group}
    strays = groups[0] if len(groups) == 1 or len(books) == 1 else []
    for image in of_kind(Kind.IMAGE):
        by_stem.get(PurePath(image.name).stem, strays).append(image)
    return groups if not strays or any(strays is group for group in groups) else [*groups, strays]


def _name(group: Sequence[StoredFile]) -> str:
    """Loose pages are named by what their names share."""
    pages = [file.name for file in group if file.kind in (Kind.PAGE, Kind.ALTO)]
    if len(pages) < 2:
        return group[0].name if not pages else pages[0]
    parts = zip(*(name.split("_")[:-1] for name in pages), strict=False)
    shared = "_".join(alike[0] for alike in takewhile(lambda each: len(set(each)) == 1, parts))
    return f"{shared or PurePath(pages[0]).stem}.zip"[-300:]
