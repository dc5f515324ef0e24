"""Deleting only hides a text or a project. For 30 days it can be brought back."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from antikva.jobs import queue
from antikva.jobs.models import Kind, Priority
from antikva.projects.models import Project, Role, User
from antikva.texts.models import Text

KEPT_FOR = timedelta(days=30)


def oldest_kept() -> datetime:
    return timezone.now() - KEPT_FOR


def texts_of(project: Project) -> QuerySet[Text]:
    return project.texts.filter(deleted_at__gt=oldest_kept()).order_by("-deleted_at")


def projects_of(user: User, role: Role = Role.ADMIN) -> QuerySet[Project]:
    own = Project.objects.filter(memberships__user=user, memberships__role__gte=role)
    return own.filter(deleted_at__gt=oldest_kept()).order_by("-deleted_at")


def bring_back_text(text: Text) -> None:
    """The model may have changed meanwhile, and has forgotten what the text taught."""
    with Text.writing(text.pk) as locked:
        locked.deleted_at = None
        if locked.is_ready:
            queue.enqueue(Kind.NORMALIZE, text.project_id, text.pk, priority=Priority.BACKGROUND)
        if locked.decided:
            queue.enqueue(Kind.REESTIMATE, text.project_id, priority=Priority.REST_OF_NEW_TEXT)
        transaction.on_commit(queue.wake)


def bring_back_project(project: Project) -> None:
    Project.objects.filter(pk=project.pk).update(deleted_at=None)
    queue.wake()
