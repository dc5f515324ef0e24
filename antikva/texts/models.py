from collections.abc import Iterator
from contextlib import contextmanager
from typing import Self

from django.db import models, transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from antikva import prepared
from antikva.projects.models import Project, User
from normalizer.formats.document import Mark as Mark

# An undecided unit is doubtful where its best form is less probable than this.
DOUBT = 0.9
# PostgreSQL cannot index long values, and no real word comes near this.
KEY_LENGTH = 200


class Printer(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="printers")
    name = models.CharField(max_length=200)
    # The names that were merged into this one.
    other_names = models.JSONField(default=list)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "name"], name="one_printer")]

    def __str__(self) -> str:
        return self.name


class Print(models.Model):
    """An entry of the catalogue. Anything about it may be unknown, and it may have no text."""

    class Survival(models.TextChoices):
        WHOLE = "whole", _("whole")
        FRAGMENTS = "fragments", _("in fragments")
        LOST = "lost", _("lost")

    class Source(models.TextChoices):
        ORIGINAL = "original", _("original")
        FACSIMILE = "facsimile", _("facsimile")
        MICROFILM = "microfilm", _("microfilm")

    project = models.ForeignKey(Project, models.CASCADE, related_name="prints")
    rmny = models.CharField(max_length=20, blank=True)
    title = models.CharField(max_length=1000, blank=True)
    authors = models.JSONField(default=list)
    year = models.PositiveSmallIntegerField(null=True)
    year_is_uncertain = models.BooleanField(default=False)
    place = models.CharField(max_length=200, blank=True)
    printer = models.ForeignKey(Printer, models.SET_NULL, null=True, related_name="prints")
    genre = models.CharField(max_length=200, blank=True)
    pages = models.PositiveIntegerField(null=True)
    words = models.PositiveIntegerField(null=True)
    survival = models.CharField(max_length=10, choices=Survival, blank=True)
    source = models.CharField(max_length=10, choices=Source, blank=True)
    # Its texts hold all that survives of it.
    in_full = models.BooleanField(default=False)
    # Why it was left out of the corpus.
    left_out = models.CharField(max_length=1000, blank=True)
    deleted_at = models.DateTimeField(null=True)

    @property
    def dated(self) -> str:
        return f"{self.year}{'?' * self.year_is_uncertain}" if self.year else ""


class TextQuerySet(models.QuerySet["Text"]):
    def visible(self) -> Self:
        return self.filter(deleted_at=None)

    def ready(self) -> Self:
        return self.visible().filter(token_count__gt=0, covered=models.F("token_count"))


class Text(models.Model):
    class Stage(models.TextChoices):
        PROOFREADING = "proofreading", _("Proofreading")
        REVIEW = "review", _("In review")
        APPROVED = "approved", _("Approved")

    project = models.ForeignKey(Project, models.CASCADE, related_name="texts")
    print = models.ForeignKey(Print, models.CASCADE, related_name="texts")
    title = models.CharField(max_length=300)
    stage = models.CharField(max_length=20, choices=Stage, default=Stage.PROOFREADING)
    # The white space after the last token.
    ending = models.TextField(blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    deleted_at = models.DateTimeField(null=True)

    # Each write raises the revision, and each request for new proposals the generation.
    revision = models.PositiveBigIntegerField(default=0)
    generation = models.PositiveIntegerField(default=0)
    # The latest revision that changed more than proposals.
    edited = models.PositiveBigIntegerField(default=0)
    # The revision at which a corrected transcription was last put in, which moves the tokens.
    rebuilt = models.PositiveBigIntegerField(default=0)

    # Zero until all the tokens are stored.
    token_count = models.PositiveIntegerField(default=0)
    # Totals of the readings: the tokens that they cover, and the units of words by their state.
    covered = models.PositiveIntegerField(default=0)
    units = models.PositiveIntegerField(default=0)
    checked = models.PositiveIntegerField(default=0)
    accepted = models.PositiveIntegerField(default=0)
    imported = models.PositiveIntegerField(default=0)

    objects = TextQuerySet.as_manager()

    def __str__(self) -> str:
        return self.title

    @property
    def is_ready(self) -> bool:
        return 0 < self.token_count == self.covered

    @property
    def decided(self) -> int:
        return self.checked + self.accepted + self.imported

    @property
    def undecided(self) -> int:
        return self.units - self.decided

    @property
    def unchecked(self) -> int:
        """The units that have the machine's form."""
        return self.undecided + self.accepted

    @classmethod
    @contextmanager
    def writing(cls, text_id: int) -> Iterator[Text]:
        """A transaction under the text's row lock. The text is saved with its next revision."""
        with transaction.atomic():
            if not (found := _locked(text_id)):
                raise cls.DoesNotExist
            text, before = found[0], vars(found[0]).copy()
            text.revision += 1
            yield text
            names = (field.attname for field in cls._meta.concrete_fields)
            prepared.save(text, [name for name in names if vars(text)[name] != before[name]])


_locked = prepared.select(lambda pk: Text.objects.select_for_update(no_key=True).filter(pk=pk))


class Excerpt(models.Model):
    """Pages of a print that a text was taken from, by their labels, and who wrote them."""

    text = models.ForeignKey(Text, models.CASCADE, related_name="excerpts")
    first_page = models.CharField(max_length=30)
    last_page = models.CharField(max_length=30)
    author = models.CharField(max_length=200, blank=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        pages = "–".join(dict.fromkeys([self.first_page, self.last_page]))
        return f"{pages} ({self.author})" if self.author else pages


class SourceFile(models.Model):
    """What was uploaded, byte for byte. Pages are packed in a ZIP, without their images."""

    text = models.ForeignKey(Text, models.CASCADE, related_name="files")
    name = models.CharField(max_length=300, blank=True)
    data = models.BinaryField()
    format = models.CharField(max_length=10)
    # The same for the same words, in whatever format they come.
    fingerprint = models.CharField(max_length=64)
    uploaded_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    uploaded_at = models.DateTimeField(default=timezone.now)


class Token(models.Model):
    """Its id is permanent. `position` only orders the tokens of a text, from 0 with no gaps."""

    text = models.ForeignKey(Text, models.CASCADE, related_name="tokens", db_index=False)
    position = models.PositiveIntegerField()
    transcription = models.TextField()
    kind = models.PositiveSmallIntegerField()
    # The white space before it, and its offset in code points and its line in the source file.
    before = models.TextField(blank=True)
    offset = models.PositiveIntegerField()
    line = models.PositiveIntegerField()
    page = models.CharField(max_length=30, blank=True)
    page_line = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["text", "position"], name="token_order")]


class Screen(models.Model):
    """The tokens `start:stop`, which the editor shows at once."""

    text = models.ForeignKey(Text, models.CASCADE, related_name="screens", db_index=False)
    number = models.PositiveIntegerField()
    start = models.PositiveIntegerField()
    stop = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["text", "number"], name="screen_order")]


class Page(models.Model):
    """It opens at a page mark, or at the text's first token."""

    token = models.OneToOneField(Token, models.CASCADE, primary_key=True, related_name="opens")
    text = models.ForeignKey(Text, models.CASCADE, related_name="pages", db_index=False)
    start = models.PositiveIntegerField()
    label = models.CharField(max_length=30, blank=True)
    # What the file says: its image's name, and each line's box on that image, by `Token.line`.
    image = models.CharField(max_length=300, blank=True)
    boxes = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["text", "start"], name="page_order")]


class Scan(models.Model):
    """A page's image, as a JPEG. `token` opens that page, if it has been given one."""

    text = models.ForeignKey(Text, models.CASCADE, related_name="scans")
    token = models.OneToOneField(Token, models.SET_NULL, null=True, related_name="scan")
    name = models.CharField(max_length=300)
    data = models.BinaryField()


class Aside(models.Model):
    """A running head, catchword, signature or note, which stands before the token at `position`."""

    text = models.ForeignKey(Text, models.CASCADE, related_name="asides")
    position = models.PositiveIntegerField()
    kind = models.TextField()
    words = models.TextField()


class State(models.IntegerChoices):
    UNDECIDED = 0, _("Undecided")
    ACCEPTED = 1, _("Accepted by threshold")
    IMPORTED = 2, _("Imported")
    CONFIRMED = 3, _("Confirmed")
    OVERRIDDEN = 4, _("Overridden")


CHECKED = (State.CONFIRMED, State.OVERRIDDEN)


class ReadingQuerySet(models.QuerySet["Reading"]):
    def undecided(self) -> Self:
        return self.filter(state=State.UNDECIDED, is_word=True)

    def doubtful(self) -> Self:
        return self.undecided().filter(p__lt=DOUBT)

    def teaching(self, imported: bool = False) -> Self:
        """Spelling that a person checked, and imported forms if they are asked for."""
        states = [*CHECKED, State.IMPORTED] if imported else CHECKED
        return self.filter(state__in=states).exclude(lesson="")


class Reading(models.Model):
    """A unit as it now reads. Only `proofreading.readings` writes these rows."""

    # Derived rows are rewritten in bulk, where checking foreign keys would double the time.
    token = models.OneToOneField(Token, models.CASCADE, primary_key=True, db_constraint=False)
    text = models.ForeignKey(
        Text, models.CASCADE, related_name="readings", db_index=False, db_constraint=False
    )
    start = models.PositiveIntegerField()
    stop = models.PositiveIntegerField()
    is_word = models.BooleanField()
    original = models.TextField()
    key = models.CharField(max_length=KEY_LENGTH)
    form = models.TextField(blank=True)
    form_key = models.CharField(max_length=KEY_LENGTH, blank=True)
    # The form without added punctuation or a sentence's capital; empty if it teaches no spelling.
    lesson = models.TextField(blank=True)
    state = models.PositiveSmallIntegerField(choices=State)
    marks = models.PositiveSmallIntegerField()
    p = models.FloatField()
    revision = models.PositiveBigIntegerField()

    objects = ReadingQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["text", "start"], name="reading_order")]
        indexes = [
            models.Index(fields=["text", "key", "start"], name="reading_key"),
            models.Index(fields=["text", "revision"], name="reading_changes"),
        ]
