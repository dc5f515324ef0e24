"""Finding the jobs that a dead worker left behind. Neither broker does that in good time."""

from collections.abc import Callable
from datetime import timedelta

from django.utils import timezone
from django.utils.module_loading import autodiscover_modules

from antikva.jobs import queue
from antikva.jobs.models import SILENCE, Job, Worker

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
    now = timezone.now()
    abandoned = Job.objects.filter(state=Job.State.RUNNING, heartbeat_at__lt=now - SILENCE)
    if abandoned.exists():
        abandoned.filter(attempts__gte=MAX_ATTEMPTS).update(state=Job.State.FAILED, finished_at=now)
        abandoned.update(state=Job.State.WAITING)
    if Job.objects.due().exists():
        queue.wake()


def prune() -> None:
    ended = Job.objects.filter(state__in=[Job.State.DONE, Job.State.CANCELLED])
    ended.filter(finished_at__lt=timezone.now() - KEEP_DONE).delete()
    Worker.objects.filter(seen_at__lt=timezone.now() - SILENCE).delete()
