from datetime import datetime
from typing import Any, Self

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from antikva.projects.models import Project, User
from antikva.texts.models import Printer, Text
from normalizer.knowledge import RuleKind


class Course(models.Model):
    """How a project's model learns, and the house rules that it follows."""

    project = models.OneToOneField(Project, models.CASCADE, primary_key=True)
    words = models.JSONField(default=list)
    # A modern form, and the one to write instead.
    preferred = models.JSONField(default=dict)
    learns_from_imports = models.BooleanField(default=False)
    # An admin chose the version in use, so no new one replaces it unasked.
    paused = models.BooleanField(default=False)
    # An admin is waiting for a new version, even if there is nothing new to learn.
    asked = models.BooleanField(default=False)
    # When the latest re-estimation began to read the decisions.
    read_at = models.DateTimeField(null=True)

    @classmethod
    def of(cls, project_id: int) -> Self:
        return cls.objects.filter(pk=project_id).first() or cls(project_id=project_id)

    @classmethod
    def locked(cls, project_id: int) -> Self:
        """In a transaction. Whatever changes the project's model takes this lock first."""
        return cls.objects.select_for_update().get_or_create(project_id=project_id)[0]

    def has_read(self, moment: datetime) -> bool:
        return self.read_at is not None and moment <= self.read_at


class Counts(models.Model):
    """What one text or edition taught. Versions share these rows; `counts.py` has their format."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="counts")
    digest = models.CharField(max_length=64)
    data = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["digest", "project"], name="one_count")]


class ModelVersion(models.Model):
    """What a project's decisions taught, over a base model. Number 0 is the base model alone."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="versions", db_index=False)
    number = models.PositiveIntegerField()
    base_hash = models.CharField(max_length=128)
    # By id, what it learnt from: the `digest` of the counts, their `size`, a text's `edited`.
    texts = models.JSONField()
    editions = models.JSONField()
    learnt_from_imports = models.BooleanField()
    units_learnt = models.PositiveIntegerField()
    # The correspondences that moved most: `original`, `modern`, `before`, `after` and `where`.
    moved = models.JSONField()
    # Of the decisions held out: how many it got right, and how many the version then in use did.
    held_out = models.PositiveIntegerField()
    right = models.PositiveIntegerField()
    rival = models.PositiveIntegerField()
    rival_right = models.PositiveIntegerField()
    is_worse = models.BooleanField()
    in_use = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["project", "number"], name="version_order"),
            models.UniqueConstraint(
                fields=["project"], condition=models.Q(in_use=True), name="one_version_in_use"
            ),
        ]

    @property
    def accuracy(self) -> float:
        return 100 * self.right / max(self.held_out, 1)

    @property
    def rival_accuracy(self) -> float:
        return 100 * self.rival_right / max(self.held_out, 1)

    def digests(self) -> tuple[dict[str, Any], ...]:
        sources = self.texts, self.editions
        return tuple({pk: each["digest"] for pk, each in kind.items()} for kind in sources)


class Edition(models.Model):
    """Material to learn from that was not proofread here. Removing it only hides it."""

    class Kind(models.TextChoices):
        PAIRS = "pairs", _("A finished edition")
        MODERN = "modern", _("Modern text")

    project = models.ForeignKey(Project, models.CASCADE, related_name="editions")
    printer = models.ForeignKey(Printer, models.SET_NULL, null=True, related_name="+")
    kind = models.CharField(max_length=10, choices=Kind)
    name = models.CharField(max_length=300)
    data = models.BinaryField()
    # Set by the first re-estimation that reads it. The size is in units, or in distinct words.
    digest = models.CharField(max_length=64, blank=True)
    size = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(default=timezone.now)
    deleted_at = models.DateTimeField(null=True)


class OwnModel(models.Model):
    """A model that takes the shipped one's place in a project."""

    project = models.OneToOneField(Project, models.CASCADE, primary_key=True)
    name = models.CharField(max_length=300)
    hash = models.CharField(max_length=128)
    data = models.BinaryField()
    # The digests of the counts that came with it, for the text, the printer and the project.
    layers = models.JSONField()
    created_at = models.DateTimeField(default=timezone.now)


RULE_KINDS = {
    RuleKind.ADD.value: _("add"),
    RuleKind.FORBID.value: _("forbid"),
    RuleKind.FIX.value: _("fix"),
}


class CorrespondenceRule(models.Model):
    """It holds in its text, else for its printer, else in the whole project."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="rules")
    printer = models.ForeignKey(Printer, models.CASCADE, null=True, related_name="+")
    text = models.ForeignKey(Text, models.CASCADE, null=True, related_name="+")
    kind = models.CharField(max_length=10, choices=RULE_KINDS)
    original = models.CharField(max_length=12)
    modern = models.CharField(max_length=12, blank=True)
    author = models.ForeignKey(User, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)


class Study(models.Model):
    """What the engine worked out about a text by itself. Every chunk starts from this."""

    text = models.OneToOneField(Text, models.CASCADE, primary_key=True)
    base_hash = models.CharField(max_length=128)
    adaptation = models.BinaryField()
    chunk_starts = models.JSONField()
