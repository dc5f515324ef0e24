"""When a project's model is re-estimated unasked."""

from datetime import timedelta

from django.db.models import Max, Q
from django.utils import timezone

from antikva.jobs import queue
from antikva.jobs.models import Job, Kind, Priority
from antikva.learning import engines
from antikva.learning.models import Course
from antikva.projects.models import Project
from antikva.proofreading.models import Action, Decision, Method

# After this many decisions, or this share of those already learnt if that is more.
DECISIONS = 200
SHARE = 0.05
QUIET_SPELL = timedelta(minutes=3)
REST_AFTER_FAILURE = timedelta(hours=1)
# An action is stamped before it commits, so a run may have missed the ones just before it.
COMMIT_TIME = timedelta(seconds=5)


def start_what_is_due() -> None:
    rested = timezone.now() - REST_AFTER_FAILURE
    runs = Job.objects.filter(kind=Kind.REESTIMATE)
    stopped = Q(state__in=[Job.State.FAILED, Job.State.CANCELLED], finished_at__gt=rested)
    occupied = (runs.unfinished() | runs.filter(stopped)).values("project")
    projects = Project.objects.filter(deleted_at=None).exclude(course__paused=True)
    for project in projects.exclude(pk__in=occupied):
        if is_due(project):
            queue.enqueue(Kind.REESTIMATE, project.pk, priority=Priority.REST_OF_NEW_TEXT)


def is_due(project: Project) -> bool:
    course = Course.of(project.pk)
    since = course.read_at or project.created_at
    latest = project.versions.order_by("number").values("base_hash", "units_learnt").last()
    if latest and (
        project.texts.filter(deleted_at__gt=since).exists()
        or latest["base_hash"] != engines.base_hash(project.pk)
    ):
        return True
    actions = Action.objects.filter(created_at__gt=since - COMMIT_TIME, text__project=project)
    actions = actions.exclude(kind__in=[Action.Kind.COMMENT, Action.Kind.ACCEPT])
    if (last := actions.aggregate(last=Max("created_at"))["last"]) is None:
        return False
    if last < timezone.now() - QUIET_SPELL:
        return True
    enough = max(DECISIONS, int(SHARE * latest["units_learnt"]) if latest else 0)
    decisions = Decision.objects.filter(action__in=actions.filter(created_at__gt=since))
    teaching = decisions if course.learns_from_imports else decisions.exclude(method=Method.IMPORT)
    return teaching.filter(is_word=True)[:enough].count() == enough
