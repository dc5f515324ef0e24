"""Keeping the dashboard's rows in step with the decisions, a text at a time."""

import time
from datetime import timedelta

from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone

from antikva import bulk
from antikva.dashboard import counting
from antikva.dashboard.models import Correction, DaysWork, Summary
from antikva.jobs import queue
from antikva.jobs.models import Job, JobQuerySet, Kind, Priority
from antikva.projects.models import Project
from antikva.texts.models import Text, TextQuerySet

# While the admin waits: texts with up to this many decided units, until this time is used up.
SHORT_TEXT = 5000
SECONDS = 0.1
# Unasked, a text that is being worked on is counted again this often.
REST = timedelta(minutes=5)


def stale() -> TextQuerySet:
    texts = Text.objects.visible().filter(edited__gt=0, project__deleted_at=None)
    return texts.filter(Q(summary=None) | Q(summary__edited__lt=F("edited"))).order_by("pk")


def runs(project: Project) -> JobQuerySet:
    return Job.objects.filter(project=project, kind=Kind.SUMMARIZE)


def catch_up(project: Project) -> bool:
    """Count what is quick to count, and leave the rest to a job. True if nothing is left."""
    deadline, is_complete = time.monotonic() + SECONDS, True
    for text in stale().filter(project=project)[:100]:
        if text.decided <= SHORT_TEXT and time.monotonic() < deadline:
            summarize(text)
        else:
            is_complete = False
    if not is_complete and not runs(project).filter(state=Job.State.RUNNING).exists():
        queue.enqueue(Kind.SUMMARIZE, project.pk, priority=Priority.OPEN_PAGE)
    return is_complete


def summarize_all(project_id: int) -> None:
    for text in stale().filter(project=project_id):
        summarize(text)


def start_what_is_due() -> None:
    jobs, rested = Job.objects.filter(kind=Kind.SUMMARIZE), timezone.now() - REST
    occupied = (jobs.unfinished() | jobs.filter(finished_at__gt=rested)).values("project")
    due = stale().exclude(project__in=occupied).order_by()
    for project_id in due.values_list("project", flat=True).distinct():
        queue.enqueue(Kind.SUMMARIZE, project_id, priority=Priority.BACKGROUND)


def summarize(text: Text) -> None:
    """`text` was read before its decisions are, so a change meanwhile leaves it stale."""
    decided, ids = counting.load(text), (text.project_id, text.pk)
    work = [
        (*ids, author, day.isoformat(), version, *(figures[name] for name in counting.FIGURES))
        for (author, day, version), figures in counting.days_work(decided).items()
    ]
    fixes = [(*ids, fix[0], fix.day.isoformat(), *fix[2:]) for fix in counting.fixes(decided)]
    with transaction.atomic():
        summary, _is_new = Summary.objects.select_for_update().get_or_create(
            {"edited": 0}, text=text
        )
        if summary.edited >= text.edited:
            return
        summary.edited = text.edited
        summary.save()
        shared = ["project_id", "text_id"]
        for model, columns, rows in (
            (DaysWork, ["author_id", "day", "model_version", *counting.FIGURES], work),
            (Correction, counting.Fix._fields, fixes),
        ):
            model.objects.filter(text=text).delete()
            bulk.insert(model, [*shared, *columns], rows)
