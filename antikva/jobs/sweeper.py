"""Finding the jobs that a dead worker left behind. Neither broker does that in good time."""

from datetime import timedelta

from django.utils import timezone

from antikva.jobs import queue
from antikva.jobs.models import SILENCE, Job, Worker

MAX_ATTEMPTS = 3
KEEP_DONE = timedelta(days=7)


def sweep() -> None:
    now = timezone.now()
    abandoned = Job.objects.filter(state=Job.State.RUNNING, heartbeat_at__lt=now - SILENCE)
    if abandoned.exists():
        abandoned.filter(attempts__gte=MAX_ATTEMPTS).update(state=Job.State.FAILED, finished_at=now)
        abandoned.update(state=Job.State.WAITING)
    if Job.objects.due().exists():
        queue.wake()


def prune() -> None:
    Job.objects.filter(state=Job.State.DONE, finished_at__lt=timezone.now() - KEEP_DONE).delete()
    Worker.objects.filter(seen_at__lt=timezone.now() - SILENCE).delete()
