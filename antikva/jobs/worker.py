"""Celery worker processes. Each runs one job at a time, under a parent that replaces it."""

import logging
import threading
import time
import warnings
from contextlib import AbstractContextManager, suppress
from itertools import count

from celery.exceptions import SecurityWarning
from celery.signals import worker_ready
from django.db import DatabaseError, close_old_connections, connection
from django.utils import timezone

from antikva import broker, children
from antikva.jobs import runner, sweeper
from antikva.jobs.models import HEARTBEAT, Job, Worker
from antikva.outages import is_outage

SWEEPS_BETWEEN_ROUTINES = 5
SWEEPS_BETWEEN_PRUNINGS = 100

log = logging.getLogger(__name__)


@broker.app.task(name="antikva.work")
def work() -> None:
    try:
        close_old_connections()
        runner.run_due()
    except Exception as error:
        if not is_outage(error):
            raise
        log.warning("Could not look for a job: %s", error)


def several(processes: int) -> AbstractContextManager[None]:
    """Celery's own prefork pool does not work on Windows, and outlives a killed parent."""
    return children.kept_alive("worker", count=processes, on_death=_bury)


def run() -> None:
    children.serve_parent(_hand_back)
    # Celery's warning about root is about pickled messages, which are never accepted here.
    warnings.simplefilter("ignore", SecurityWarning)
    worker_ready.connect(_start_sweeping)
    broker.app.Worker(
        pool_cls="solo",
        concurrency=1,
        quiet=True,
        redirect_stdouts=False,
        without_gossip=True,
        without_mingle=True,
        without_heartbeat=True,
    ).start()


def _start_sweeping(**_: object) -> None:
    threading.Thread(target=_sweep_for_ever, daemon=True).start()


def _sweep_for_ever() -> None:
    for sweeps in count():
        try:
            close_old_connections()
            Worker(runner.worker_name(), timezone.now()).save()
            sweeper.sweep()
            if sweeps % SWEEPS_BETWEEN_PRUNINGS == 0:
                sweeper.prune()
                broker.prune()
            if sweeps % SWEEPS_BETWEEN_ROUTINES == 0:
                sweeper.run_routines()
        except Exception as error:
            log.warning("Could not sweep the jobs: %s", error)
        time.sleep(HEARTBEAT.total_seconds())


def _bury(pid: int) -> None:
    """Spare a dead worker's job the wait for the sweeper, which would do the same."""
    with suppress(DatabaseError):
        sweeper.requeue(Job.objects.running().filter(worker=runner.worker_name(pid)))
        Worker.objects.filter(name=runner.worker_name(pid)).delete()
    connection.close()


def _hand_back() -> None:
    with suppress(DatabaseError):
        runner.hand_back(Job.objects.running().filter(worker=runner.worker_name()))
        Worker.objects.filter(name=runner.worker_name()).delete()
