from django.db import models

from antikva.projects.models import Project
from antikva.texts.models import Text, Token


class Term(models.Model):
    """An entry of a project's lexicon. Terms never change, so their ids can stand for them."""

    class Kind(models.IntegerChoices):
        PRINTED = 1
        NORMALIZED = 2
        # A unit's original, its form, and which word of that this is, with tabs between them.
        SPELLING = 3
        LEMMA = 4
        # An analysis's two parts of speech and its features, with tabs between them.
        TAG = 5

    id = models.AutoField(primary_key=True)
    project = models.ForeignKey(
        Project, models.CASCADE, related_name="+", db_index=False, db_constraint=False
    )
    kind = models.PositiveSmallIntegerField(choices=Kind)
    text = models.TextField()
    # Without case, accents or letter shapes; and a key whose code points are in Hungarian order.
    bare = models.TextField()
    order = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "kind", "text"], name="one_term")]
        indexes = [models.Index(fields=["project", "kind", "bare"], name="term_bare")]


class Alignment(models.Model):
    """How a spelling writes each modern letter: `|ö:ew|r:r|ö:ew|k:k|`."""

    # Terms go only with their project, and are deleted many times faster with no cascade.
    term = models.OneToOneField(Term, models.DO_NOTHING, primary_key=True, db_constraint=False)
    project = models.ForeignKey(
        Project, models.CASCADE, related_name="+", db_index=False, db_constraint=False
    )
    letters = models.TextField()

    class Meta:
        indexes = [models.Index(fields=["project", "term"], name="alignment_order")]


class TextIndex(models.Model):
    """A text's words at one revision, as `indexing.Words` packs them. It can be made again."""

    text = models.OneToOneField(Text, models.CASCADE, primary_key=True, related_name="index")
    revision = models.PositiveBigIntegerField()
    pages = models.JSONField()
    printed = models.BinaryField()
    normalized = models.BinaryField()


class Restore(models.Model):
    """Each time that a backup took the database's place. Backups leave these rows out."""

    at = models.DateTimeField(auto_now_add=True)


class Analysis(models.Model):
    """Of the normalized word number `part` in the unit that starts at `token`."""

    text = models.ForeignKey(Text, models.CASCADE, related_name="analyses", db_constraint=False)
    token = models.ForeignKey(
        Token, models.CASCADE, related_name="analyses", db_index=False, db_constraint=False
    )
    part = models.PositiveSmallIntegerField()
    # As it read when it was analysed. While it reads otherwise, the analysis is stale.
    word = models.TextField()
    lemma = models.TextField(blank=True)
    pos = models.TextField(blank=True)
    # The analyser's own tag, such as emMorph's [/N][Pl][Acc].
    tag = models.TextField(blank=True)
    features = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["token", "part"], name="one_analysis")]

    @property
    def listed_features(self) -> str:
        return self.features.replace("|", ", ")
