from typing import Self

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from antikva.projects.models import Project


class SamplingRules(models.Model):
    """The defaults are the Magyar Antikvakorpusz's. It asks for “several” places, so for two."""

    project = models.OneToOneField(Project, models.CASCADE, primary_key=True)
    words = models.PositiveIntegerField(
        _("Words from each print"), default=1000, validators=[MaxValueValidator(10**7)]
    )
    percent = models.FloatField(
        _("Per cent of each print"),
        default=5,
        validators=[MinValueValidator(0), MaxValueValidator(100)],
    )
    places = models.PositiveSmallIntegerField(
        _("Places in each print"), default=2, validators=[MaxValueValidator(1000)]
    )
    each_author = models.BooleanField(_("Something from each known author"), default=True)
    years = models.PositiveSmallIntegerField(
        _("Years within which prints are alike"), default=5, validators=[MaxValueValidator(1000)]
    )

    @classmethod
    def of(cls, project: Project) -> Self:
        return cls.objects.filter(project=project).first() or cls(project=project)
