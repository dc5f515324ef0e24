from functools import cached_property
from typing import NamedTuple

from django.db import models
from django.db.models import Count, Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from antikva.projects.models import Membership, User
from antikva.texts.models import ReadingQuerySet, State, Text


class Progress(NamedTuple):
    decided: int
    units: int


class Assignment(models.Model):
    """A text, or some of its pages, handed to a member. It keeps nobody else out."""

    text = models.ForeignKey(Text, models.CASCADE, related_name="assignments")
    member = models.ForeignKey(Membership, models.CASCADE, related_name="assignments")
    first_page = models.CharField(max_length=30, blank=True)
    last_page = models.CharField(max_length=30, blank=True)
    # The positions of those pages' tokens; null for the whole text.
    start = models.PositiveIntegerField(null=True)
    stop = models.PositiveIntegerField(null=True)

    @property
    def pages(self) -> str:
        return "–".join(dict.fromkeys([self.first_page, self.last_page]))

    def covers(self, position: int) -> bool:
        return self.start is None or self.stop is None or self.start <= position < self.stop

    def readings(self) -> ReadingQuerySet:
        words = self.text.readings.all().filter(is_word=True)
        if self.start is None:
            return words
        return words.filter(start__gte=self.start, start__lt=self.stop)

    @cached_property
    def progress(self) -> Progress:
        if self.start is None:
            return Progress(self.text.decided, self.text.units)
        decided = Count("pk", filter=~Q(state=State.UNDECIDED))
        return Progress(**self.readings().aggregate(decided=decided, units=Count("pk")))


class Move(models.TextChoices):
    SUBMIT = "submit", _("Sent for review")
    SEND_BACK = "send_back", _("Sent back")
    APPROVE = "approve", _("Approved")
    REOPEN = "reopen", _("Reopened")


class StageChange(models.Model):
    text = models.ForeignKey(Text, models.CASCADE, related_name="stage_changes")
    author = models.ForeignKey(User, models.PROTECT, related_name="+")
    move = models.CharField(max_length=10, choices=Move)
    note = models.TextField(blank=True)
    created_at = models.DateTimeField(default=timezone.now)
