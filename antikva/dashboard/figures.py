from collections.abc import Iterable, Mapping
from typing import Any

from django.db.models import Count, Q

from antikva.projects.models import Project
from antikva.proofreading.models import Decision, DecisionQuerySet, Method

Rows = Iterable[Mapping[str, Any]]


def _decisions(project: Project) -> DecisionQuerySet:
    return Decision.objects.filter(text__project=project, text__deleted_at=None, is_word=True)


def by_editor(project: Project) -> Rows:
    by_threshold = Q(method=Method.THRESHOLD)
    people = (
        _decisions(project).current().values("action__author__username", "action__author__name")
    )
    return people.annotate(
        checked=Count("pk", filter=~by_threshold & ~Q(method=Method.IMPORT)),
        accepted=Count("pk", filter=by_threshold),
    ).order_by("-checked")


def by_version(project: Project) -> Rows:
    """How often the first candidate was right when a person first looked at it."""
    versions = _decisions(project).at_first_sight().values("model_version")
    counted = versions.annotate(total=Count("pk"), first=Count("pk", filter=Q(rank=1)))
    return counted.order_by("model_version")
