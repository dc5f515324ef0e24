from typing import Self

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from antikva.projects.models import User
from antikva.texts.models import KEY_LENGTH, State, Text, Token


class FormCandidates(models.Model):
    """Every form proposed for an original in a text. Proposals refer to them by index."""

    text = models.ForeignKey(
        Text, models.CASCADE, related_name="+", db_index=False, db_constraint=False
    )
    original = models.CharField(max_length=KEY_LENGTH)
    forms = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["text", "original"], name="one_form")]


class Proposal(models.Model):
    """What the machine says at a token. `candidates.py` gives the format of its lists."""

    token = models.OneToOneField(Token, models.CASCADE, primary_key=True, db_constraint=False)
    # The proposed unit starts `back` tokens earlier, and is `length` tokens long.
    back = models.PositiveSmallIntegerField()
    length = models.PositiveSmallIntegerField()
    is_word = models.BooleanField()
    # The candidates for this token read alone and, on a longer unit's first token, for that unit.
    alone = models.TextField(blank=True)
    together = models.TextField(blank=True)
    generation = models.PositiveIntegerField()
    model_version = models.PositiveIntegerField()


class Action(models.Model):
    """One key press or click, which is undone as a whole. Its id is made by the client."""

    class Kind(models.TextChoices):
        DECIDE = "decide"
        ACCEPT = "accept"
        CORRECT = "correct"
        COMMENT = "comment"
        UNDO = "undo"
        REDO = "redo"

    id = models.UUIDField(primary_key=True)
    text = models.ForeignKey(Text, models.CASCADE, related_name="actions", db_index=False)
    author = models.ForeignKey(User, models.PROTECT, related_name="actions")
    kind = models.CharField(max_length=10, choices=Kind)
    target = models.ForeignKey("self", models.CASCADE, null=True, related_name="reversals")
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    # Whether its latest reversal is an undo.
    undone = models.BooleanField(default=False)
    # What the client was told, to tell it again if it retries. Null until the action is complete.
    outcome = models.JSONField(null=True)

    class Meta:
        indexes = [models.Index(fields=["text", "author", "created_at"], name="action_history")]


class Method(models.TextChoices):
    SINGLE = "single", _("singly")
    LINE = "line", _("with its line")
    OCCURRENCES = "occurrences", _("with other occurrences")
    THRESHOLD = "threshold", _("by threshold")
    SAMPLE = "sample", _("in a random sample")
    IMPORT = "import", _("by import")


def state_of(method: str, rank: int | None) -> State:
    if method == Method.THRESHOLD:
        return State.ACCEPTED
    if method == Method.IMPORT:
        return State.IMPORTED
    return State.CONFIRMED if rank == 1 else State.OVERRIDDEN


class DecisionQuerySet(models.QuerySet["Decision"]):
    def current(self) -> Self:
        return self.filter(holds__back=0)


class Decision(models.Model):
    """A person's form for the `length` tokens from `token` on. These rows never change."""

    action = models.ForeignKey(Action, models.CASCADE, related_name="decisions")
    text = models.ForeignKey(Text, models.CASCADE, related_name="decisions")
    token = models.ForeignKey(Token, models.CASCADE, related_name="decisions")
    length = models.PositiveSmallIntegerField()
    is_word = models.BooleanField()
    original = models.TextField()
    # Null withdraws the decisions that it replaces, and leaves the tokens undecided.
    form = models.TextField(null=True)  # noqa: DJ001
    marks = models.PositiveSmallIntegerField()
    method = models.CharField(max_length=12, choices=Method)
    # The best form on offer, and the chosen form's place among the candidates, if it had one.
    proposed = models.TextField(blank=True)
    rank = models.PositiveSmallIntegerField(null=True)
    model_version = models.PositiveIntegerField()
    # The ids of the decisions that held its tokens before.
    replaces = models.JSONField(default=list)
    is_first = models.BooleanField()

    objects = DecisionQuerySet.as_manager()


class CurrentDecision(models.Model):
    """The one decision that holds a token, and how many tokens earlier it starts."""

    token = models.OneToOneField(Token, models.CASCADE, primary_key=True, related_name="current")
    decision = models.ForeignKey(Decision, models.CASCADE, related_name="holds")
    back = models.PositiveSmallIntegerField()


class Tally(models.Model):
    """How often people gave each form to an original in a text."""

    text = models.ForeignKey(Text, models.CASCADE, related_name="tallies", db_index=False)
    key = models.CharField(max_length=KEY_LENGTH)
    counts = models.TextField()
    # Some undecided occurrences have not yet been told.
    stale = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["text", "key"], name="one_tally")]


class TokenRevision(models.Model):
    """A correction of the transcription."""

    action = models.OneToOneField(Action, models.CASCADE, related_name="correction")
    token = models.ForeignKey(Token, models.CASCADE, related_name="revisions")
    before = models.TextField()
    after = models.TextField()


class Comment(models.Model):
    """It starts a thread at a token, replies in one, or resolves one."""

    action = models.OneToOneField(Action, models.CASCADE, primary_key=True)
    text = models.ForeignKey(Text, models.CASCADE, related_name="comments")
    token = models.ForeignKey(Token, models.CASCADE, related_name="comments")
    thread = models.ForeignKey("self", models.CASCADE, null=True, related_name="replies")
    body = models.TextField(blank=True)
    resolves = models.BooleanField(default=False)
    # Set on a thread's first comment while the thread is neither resolved nor undone.
    is_open = models.BooleanField(default=False)


class Bookmark(models.Model):
    """Where a person last stood in a text."""

    user = models.ForeignKey(User, models.CASCADE, related_name="bookmarks", db_index=False)
    text = models.ForeignKey(Text, models.CASCADE, related_name="bookmarks")
    token = models.ForeignKey(Token, models.CASCADE, related_name="+")
    seen_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "text"], name="one_bookmark")]
