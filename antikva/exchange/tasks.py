from datetime import timedelta

from django.utils import timezone

from antikva.exchange import exports, images, imports, previews, revisions, stored
from antikva.exchange.models import Export, StoredFile, Upload
from antikva.jobs import sweeper
from antikva.jobs.models import Job, Kind
from antikva.jobs.runner import handles

KEPT_FOR = timedelta(days=2)


def _upload(job: Job, step: Upload.Step) -> Upload | None:
    """Unless it has been discarded, or has gone on."""
    return Upload.objects.filter(pk=job.arguments["upload"], step=step).first()


@handles(Kind.PREVIEW)
def preview(job: Job) -> None:
    if upload := _upload(job, Upload.Step.PREVIEW):
        previews.prepare(upload)


@handles(Kind.READ)
def read(job: Job) -> None:
    assert job.text
    imports.store(job.text)


@handles(Kind.CORRECT)
def correct(job: Job) -> None:
    if upload := _upload(job, Upload.Step.CORRECT):
        revisions.apply(upload)


@handles(Kind.IMAGES)
def convert_images(job: Job) -> None:
    if upload := _upload(job, Upload.Step.IMAGES):
        images.convert(upload)


@handles(Kind.EXPORT)
def export(job: Job) -> None:
    for wanted in Export.objects.filter(pk=job.arguments["export"], file=None):
        exports.build(wanted)


@sweeper.routine
def prune() -> None:
    """An upload that was accepted stays until its files have been taken in."""
    old = {"created_at__lt": timezone.now() - KEPT_FOR}
    for outdated in (
        Upload.objects.filter(step=Upload.Step.PREVIEW, **old),
        Upload.objects.filter(files=None, **old),
        Export.objects.filter(**old),
    ):
        if outdated.exists():
            outdated.delete()
    stored.delete(StoredFile.objects.filter(upload=None, exports=None, **old)[:20])
