"""Asking for work. Call these inside the transaction that makes the work necessary."""

import logging
import threading
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from antikva.jobs.models import Job, JobQuerySet, Kind, Priority
lazy from antikva.broker import app

log = logging.getLogger(__name__)
_waking = threading.Lock()


def enqueue(
    kind: Kind,
    project_id: int,
    text_id: int | None = None,
    *,
    priority: Priority,
    delay: timedelta = timedelta(),
    **arguments: object,
) -> Job:
    """Requests that pile up become one job, as urgent as the most urgent of them."""
    run_after = timezone.now() + delay
    same = {"kind": kind, "project_id": project_id, "text_id": text_id, "arguments": arguments}
    with transaction.atomic():
        # The lock keeps a worker from starting the twin before this transaction's data is there.
        job = Job.objects.select_for_update().filter(state=Job.State.WAITING, **same).first()
        if job is None:
            job = Job.objects.create(priority=priority, run_after=run_after, **same)
        elif priority < job.priority or run_after < job.run_after:
            job.priority, job.run_after = min(priority, job.priority), min(run_after, job.run_after)
            job.save(update_fields=["priority", "run_after"])
    if not delay:
        transaction.on_commit(wake)
    return job


def retry(jobs: JobQuerySet) -> None:
    jobs.failed().update(state=Job.State.WAITING, attempts=0, error={}, finished_at=None)
    transaction.on_commit(wake)


def cancel(job: Job) -> None:
    """A step that is already running may still end. One that a text awaits stays, to be retried."""
    jobs, now = job.with_its_like(), timezone.now()
    if job.is_awaited:
        jobs.unfinished().update(state=Job.State.FAILED, error={"cancelled": True}, finished_at=now)
    else:
        (jobs.unfinished() | jobs.failed()).update(state=Job.State.CANCELLED, finished_at=now)


def wake() -> None:
    """Nobody waits for the broker. If the message is lost, the sweeper sends another."""
    if _waking.acquire(blocking=False):
        threading.Thread(target=_send, daemon=True).start()


def _send() -> None:
    try:
        app.send_task("antikva.work")
    except Exception as error:
        log.warning("Could not wake a worker: %s", error)
    finally:
        _waking.release()
