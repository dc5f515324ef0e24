"""Claiming and running jobs. A job may run twice, so every handler is idempotent."""

import logging
import os
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.db import DatabaseError, InterfaceError, OperationalError, connection, transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.module_loading import autodiscover_modules

from antikva.jobs.models import HEARTBEAT, Job, Kind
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


def worker_name() -> str:
    return f"{socket.gethostname()[:80]}:{os.getpid()}"


def run_due() -> None:
    """Run jobs, the most urgent first, until none is due."""
    autodiscover_modules("tasks")
    while job := claim():
        with _heartbeat(job):
            error = _attempt(job)
        state = Job.State.FAILED if error else Job.State.DONE
        _held(job).update(state=state, error=error, finished_at=timezone.now())


def claim() -> Job | None:
    with transaction.atomic():
        due = Job.objects.due().order_by("priority", "id").select_for_update(skip_locked=True)
        if job := due.first():
            job.state, job.worker, job.heartbeat_at = (
                Job.State.RUNNING,
                worker_name(),
                timezone.now(),
            )
            job.attempts += 1
            job.save(update_fields=["state", "worker", "heartbeat_at", "attempts"])
    return job


def is_wanted(job: Job) -> bool:
    return _held(job).exists()


def _held(job: Job) -> QuerySet[Job]:
    """The job, unless it has since been cancelled or given to another worker."""
    return Job.objects.filter(pk=job.pk, state=Job.State.RUNNING, attempts=job.attempts)


def _attempt(job: Job) -> dict[str, object]:
    try:
        deleted = Q(project__deleted_at__isnull=False) | Q(text__deleted_at__isnull=False)
        if not Job.objects.filter(deleted, pk=job.pk).exists():
            _handlers[job.kind](job)
    except InputError as error:
        return {"code": error.code, "details": {k: str(v) for k, v in error.details.items()}}
    except (OperationalError, InterfaceError):
        raise  # The database is away. The sweeper requeues the job once it is back.
    except Exception as error:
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
