"""Files on their way in or out. Workers share no folder with the server, so they are rows."""

from django.db import models
from django.utils import timezone

from antikva.input_errors import describe
from antikva.jobs.models import Job
from antikva.projects.models import Project, User
from antikva.proofreading.models import Action
from antikva.texts.models import Text
from normalizer.errors import InputError


class Transfer(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="%(class)ss")
    by = models.ForeignKey(User, models.CASCADE, related_name="+")
    name = models.CharField(max_length=300)
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")
    done = models.PositiveIntegerField(default=0)
    total = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True

    @property
    def is_busy(self) -> bool:
        return self.job is not None and self.job.state in (Job.State.WAITING, Job.State.RUNNING)

    @property
    def failure(self) -> str:
        has_failed = self.job and self.job.state in (Job.State.FAILED, Job.State.CANCELLED)
        return self.job.cause if self.job and has_failed else ""

    def report(self, **fields: object) -> None:
        """Save those fields, unless the row has been discarded meanwhile."""
        vars(self).update(fields)
        type(self)._default_manager.filter(pk=self.pk).update(**fields)


class Upload(Transfer):
    """The files of one text. With no `text` it is a new one; else a correction, or images."""

    class Step(models.TextChoices):
        PREVIEW = "preview"
        CORRECT = "correct"
        IMAGES = "images"

    step = models.CharField(max_length=10, choices=Step, default=Step.PREVIEW)
    text = models.ForeignKey(Text, models.CASCADE, null=True, related_name="uploads")
    # The title, printer and year that were typed into the form.
    typed = models.JSONField(default=dict)
    preview = models.JSONField(default=dict)
    # The codes and details of InputErrors.
    faults = models.JSONField(default=list)

    @property
    def messages(self) -> list[str]:
        found = [describe(InputError(code, **details)) for code, details in self.faults]
        return [*found, self.failure] if self.failure else found

    def note(self, error: InputError) -> None:
        fault = [error.code, {name: str(value) for name, value in error.details.items()}]
        self.report(faults=[*(other for other in self.faults if other != fault), fault])


class Export(Transfer):
    format = models.CharField(max_length=20)
    texts = models.JSONField()
    file = models.ForeignKey("StoredFile", models.SET_NULL, null=True, related_name="exports")


class StoredFile(models.Model):
    class Kind(models.TextChoices):
        IMAGE = "image"
        PAGE = "page"
        ALTO = "alto"
        # What an export holds beside its pages.
        COMPANION = "companion"
        ARCHIVE = "archive"
        OTHER = "other"
        # Made of an upload's other files: its transcription without the images.
        SOURCE = "source"

    project = models.ForeignKey(Project, models.CASCADE, related_name="stored_files")
    upload = models.ForeignKey(Upload, models.SET_NULL, null=True, related_name="files")
    name = models.CharField(max_length=300)
    kind = models.CharField(max_length=10, choices=Kind)
    size = models.PositiveBigIntegerField()
    created_at = models.DateTimeField(default=timezone.now)


class Part(models.Model):
    file = models.ForeignKey(StoredFile, models.CASCADE, related_name="parts", db_index=False)
    number = models.PositiveIntegerField()
    data = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["file", "number"], name="part_order")]


class Attribution(models.Model):
    """The editor whom a file names for the decisions that an action imported."""

    action = models.OneToOneField(Action, models.CASCADE, primary_key=True)
    editor = models.TextField()
