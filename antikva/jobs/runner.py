"""Claiming and running jobs. A job may run twice, so every handler is idempotent."""

import logging
import os
import socket
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.db import DatabaseError, connection, transaction
from django.db.models import F
from django.utils import timezone
from django.utils.module_loading import autodiscover_modules

from antikva.jobs import queue
from antikva.jobs.models import HEARTBEAT, Job, JobQuerySet, Kind
from antikva.outages import is_outage
from normalizer.errors import InputError

Handler = Callable[[Job], None]

log = logging.getLogger(__name__)
_handlers: dict[str, Handler] = {}


def handles(kind: Kind) -> Callable[[Handler], Handler]:
    """Register a function in an app's `tasks.py`."""

    def register(handler: Handler) -> Handler:
        _handlers[kind] = handler
        return handler

    return register


def worker_name(pid: int | None = None) -> str:
    return f"{socket.gethostname()[:80]}:{pid or os.getpid()}"


def run_due() -> None:
    """Run jobs, the most urgent first, until none is due."""
    autodiscover_modules("tasks")
    job = claim()
    if job and Job.objects.due().exists():
        queue.wake()  # One message may stand for many jobs, so each worker wakes the next.
    while job:
        with _heartbeat(job):
            _run(job)
        job = claim()


def claim() -> Job | None:
    """Among equally urgent jobs, a shorter text's go first."""
    size = F("text__token_count").asc(nulls_first=True)
    due = Job.objects.due().order_by("priority", size, "id")
    with transaction.atomic():
        if job := due.select_for_update(skip_locked=True, of=["self"]).first():
            job.state, job.worker = Job.State.RUNNING, worker_name()
            job.heartbeat_at = timezone.now()
            job.attempts += 1
            job.save(update_fields=["state", "worker", "heartbeat_at", "attempts"])
    return job


def is_wanted(job: Job) -> bool:
    return _held(job).exists()


def hand_back(jobs: JobQuerySet) -> None:
    """They were stopped through no fault of their own, so the attempt does not count."""
    jobs.update(state=Job.State.WAITING, attempts=F("attempts") - 1)


def _held(job: Job) -> JobQuerySet:
    """The job, unless it has since been cancelled or given to another worker."""
    return Job.objects.running().filter(pk=job.pk, worker=job.worker, attempts=job.attempts)


def _run(job: Job) -> None:
    """Keep the job through an outage, however long, and then hand it back."""
    interrupted = False
    while True:
        try:
            if interrupted:
                return hand_back(_held(job))
            error = _attempt(job)
            state = Job.State.FAILED if error else Job.State.DONE
            _held(job).update(state=state, error=error, finished_at=timezone.now())
            return
        except Exception as outage:
            if not is_outage(outage):
                raise
            log.warning("Job %s (%s) has to wait: %s", job.pk, job.kind, outage)
            interrupted = True
            connection.close()
            time.sleep(HEARTBEAT.total_seconds())


def _attempt(job: Job) -> dict[str, object]:
    try:
        _handlers[job.kind](job)
    except InputError as error:
        return {"code": error.code, "details": {k: str(v) for k, v in error.details.items()}}
    except Exception as error:
        if is_outage(error):
            raise
        log.exception("Job %s (%s) failed", job.pk, job.kind)
        return {"summary": f"{type(error).__name__}: {error}"[:300]}
    return {}


@contextmanager
def _heartbeat(job: Job) -> Iterator[None]:
    def beat() -> None:
        while not finished.wait(HEARTBEAT.total_seconds()):
            try:
                _held(job).update(heartbeat_at=timezone.now())
            except DatabaseError as error:
                log.warning("Job %s missed a heartbeat: %s", job.pk, error)
            finally:
                connection.close()

    finished = threading.Event()
    threading.Thread(target=beat, daemon=True).start()
    try:
        yield
    finally:
        finished.set()
