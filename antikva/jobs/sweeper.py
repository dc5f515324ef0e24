"""Finding the jobs that a dead worker left behind. Neither broker does that in good time."""

from collections.abc import Callable
from datetime import timedelta

from django.contrib.sessions.models import Session
from django.utils import timezone
from django.utils.module_loading import autodiscover_modules

from antikva.jobs import queue
from antikva.jobs.models import SILENCE, Job, JobQuerySet, Worker
from antikva.projects.models import Link

MAX_ATTEMPTS = 3
KEEP_DONE = timedelta(days=7)

_routines: list[Callable[[], None]] = []


def routine(look: Callable[[], None]) -> Callable[[], None]:
    """Register, in an app's `tasks.py`, a quick look for work that nobody asks for."""
    _routines.append(look)
    return look


def run_routines() -> None:
    autodiscover_modules("tasks")
    for look in _routines:
        look()


def sweep() -> None:
    requeue(Job.objects.running().filter(heartbeat_at__lt=timezone.now() - SILENCE))


def requeue(abandoned: JobQuerySet) -> None:
    """A job that has outlived several workers may be what kills them, and is given up."""
    if abandoned.exists():
        hopeless = abandoned.filter(attempts__gte=MAX_ATTEMPTS)
        hopeless.update(state=Job.State.FAILED, finished_at=timezone.now())
        abandoned.update(state=Job.State.WAITING)
    if Job.objects.due().exists():
        queue.wake()


def prune() -> None:
    """A failed job stays until someone retries or cancels it."""
    now = timezone.now()
    ended = Job.objects.filter(state__in=[Job.State.DONE, Job.State.CANCELLED])
    ended.filter(finished_at__lt=now - KEEP_DONE).delete()
    Worker.objects.filter(seen_at__lt=now - SILENCE).delete()
    Session.objects.filter(expire_date__lt=now).delete()
    Link.objects.filter(expires_at__lt=now).delete()
