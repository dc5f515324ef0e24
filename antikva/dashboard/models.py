"""What the dashboard adds up, so that it never reads millions of decisions. All is derived."""

from django.db import models

from antikva.projects.models import Project, User
from antikva.texts.models import Text


class Summary(models.Model):
    """The text's rows below are as of this value of its `edited`."""

    text = models.OneToOneField(Text, models.CASCADE, primary_key=True)
    edited = models.PositiveBigIntegerField()


class Attributed(models.Model):
    """What the dashboard's filters go by."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="+", db_index=False)
    text = models.ForeignKey(Text, models.CASCADE, related_name="+")
    author = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    day = models.DateField()

    class Meta:
        abstract = True


class DaysWork(Attributed):
    """One person's units in one text, on one day and under one model version."""

    model_version = models.PositiveIntegerField()
    # The decisions that now stand.
    checked = models.PositiveIntegerField()
    accepted = models.PositiveIntegerField()
    imported = models.PositiveIntegerField()
    # Checked, whether or not someone else decided again later; and given another form by them.
    worked = models.PositiveIntegerField()
    changed = models.PositiveIntegerField()
    # First looks at a word; and those where the first candidate, or one of five, was right.
    looks = models.PositiveIntegerField()
    first_right = models.PositiveIntegerField()
    five_right = models.PositiveIntegerField()

    class Meta:
        indexes = [models.Index(fields=["project", "day"], name="work_by_day")]


class Correction(Attributed):
    """A unit that a person gave another form than the model's first."""

    token_id = models.BigIntegerField()
    original = models.TextField()
    proposed = models.TextField(blank=True)
    form = models.TextField(blank=True)
    # The same for corrections that are alike. Grouping by a number is several times quicker.
    likeness = models.BigIntegerField()

    class Meta:
        indexes = [
            models.Index(
                fields=["project", "likeness", "text", "author", "day"], name="corrections_alike"
            )
        ]
