from datetime import timedelta
from typing import Self

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from antikva.input_errors import describe
from antikva.projects.models import Project
from normalizer.errors import InputError

HEARTBEAT = timedelta(seconds=3)
# A worker that has been silent for this long is taken for dead.
SILENCE = timedelta(seconds=20)


class Kind(models.TextChoices):
    PREVIEW = "preview", _("Preparing an upload’s preview")
    READ = "read", _("Reading the file")
    CORRECT = "correct", _("Putting in a corrected transcription")
    IMAGES = "images", _("Taking in page images")
    EXPORT = "export", _("Writing a download")
    NORMALIZE = "normalize", _("Studying the spelling")
    RANK = "rank", _("Ranking candidates")
    SPREAD = "spread", _("Applying decisions to other occurrences")
    REESTIMATE = "reestimate", _("Re-estimating the model")
    RERANK = "rerank", _("Starting to rank the texts anew")
    INDEX = "index", _("Indexing for search")
    SUMMARIZE = "summarize", _("Counting the dashboard’s figures")


class Priority(models.IntegerChoices):
    """Lower goes first, so that a short upload does not wait behind a long one."""

    EDITOR_WAITS = 0
    NEW_TEXT = 10
    OPEN_PAGE = 15
    REST_OF_NEW_TEXT = 20
    OPEN_TEXT = 25
    BACKGROUND = 30


class JobQuerySet(models.QuerySet["Job"]):
    def due(self) -> Self:
        """What is deleted keeps its jobs waiting, in case it is brought back."""
        wanted = self.filter(project__deleted_at=None, text__deleted_at=None)
        return wanted.filter(state=Job.State.WAITING, run_after__lte=timezone.now())

    def running(self) -> Self:
        return self.filter(state=Job.State.RUNNING)

    def unfinished(self) -> Self:
        return self.filter(state__in=[Job.State.WAITING, Job.State.RUNNING])

    def failed(self) -> Self:
        return self.filter(state=Job.State.FAILED)


class Job(models.Model):
    class State(models.TextChoices):
        WAITING = "waiting", _("Waiting")
        RUNNING = "running", _("Running")
        DONE = "done", _("Done")
        FAILED = "failed", _("Failed")
        CANCELLED = "cancelled", _("Cancelled")

    project = models.ForeignKey(Project, models.CASCADE, related_name="jobs")
    text = models.ForeignKey("texts.Text", models.CASCADE, null=True, related_name="jobs")
    kind = models.CharField(max_length=20, choices=Kind)
    arguments = models.JSONField(default=dict)
    priority = models.SmallIntegerField()
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    attempts = models.PositiveSmallIntegerField(default=0)
    worker = models.CharField(max_length=100, blank=True)
    # An InputError's code and details, or another exception's summary.
    error = models.JSONField(default=dict)
    created_at = models.DateTimeField(default=timezone.now)
    run_after = models.DateTimeField(default=timezone.now)
    heartbeat_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)

    objects = JobQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["state", "priority", "id"], name="job_queue")]

    def with_its_like(self) -> JobQuerySet:
        """A long text's chunks are many jobs to the workers, and one to people."""
        return Job.objects.filter(project=self.project_id, text=self.text_id, kind=self.kind)

    @property
    def is_awaited(self) -> bool:
        """Whether a text cannot be opened without it."""
        return self.text is not None and not self.text.is_ready

    @property
    def cause(self) -> str:
        """Why it failed, in the reader's language."""
        if "cancelled" in self.error:
            return str(_("An admin cancelled it."))
        if "code" in self.error:
            return describe(InputError(self.error["code"], **self.error["details"]))
        if "summary" in self.error:
            return _("An unexpected error: %(summary)s") % dict(self.error)
        return str(_("The worker stopped each time that it tried this job."))


class WorkerQuerySet(models.QuerySet["Worker"]):
    def alive(self) -> Self:
        return self.filter(seen_at__gt=timezone.now() - SILENCE)


class Worker(models.Model):
    name = models.CharField(max_length=100, primary_key=True)
    seen_at = models.DateTimeField()

    objects = WorkerQuerySet.as_manager()


class Pulse(models.Model):
    """One row, which the health check writes: a database on a full disk can still be read."""

    at = models.DateTimeField()

    @classmethod
    def beat(cls) -> None:
        cls.objects.update_or_create({"at": timezone.now()}, pk=1)
