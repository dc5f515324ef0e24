from django.db import models
from django.utils import timezone

from antikva.projects.models import Project
from antikva.texts.models import Text


class ModelVersion(models.Model):
    """What a project's decisions taught, over a base model. Number 0 is the base model alone."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="versions", db_index=False)
    number = models.PositiveIntegerField()
    base_hash = models.CharField(max_length=128)
    # Each text's id, and its counts as `Layer.to_json` gives them.
    layers = models.JSONField()
    units_learnt = models.PositiveIntegerField()
    in_use = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["project", "number"], name="version_order"),
            models.UniqueConstraint(
                fields=["project"], condition=models.Q(in_use=True), name="one_version_in_use"
            ),
        ]


class Study(models.Model):
    """What the engine worked out about a text by itself. Every chunk starts from this."""

    text = models.OneToOneField(Text, models.CASCADE, primary_key=True)
    base_hash = models.CharField(max_length=128)
    adaptation = models.BinaryField()
    chunk_starts = models.JSONField()
