"""The Celery worker process."""

import logging
import os
import sys
import threading
import time
from itertools import count

from celery.signals import worker_ready
from django.conf import settings
from django.db import close_old_connections
from django.utils import timezone

from antikva import broker
from antikva.jobs import runner, sweeper
from antikva.jobs.models import HEARTBEAT, Job, Worker

SWEEPS_BETWEEN_ROUTINES = 5
SWEEPS_BETWEEN_PRUNINGS = 100

log = logging.getLogger(__name__)


@broker.app.task(name="antikva.work")
def work() -> None:
    close_old_connections()
    runner.run_due()


def run(processes: int, supervised: bool) -> None:
    if supervised:
        threading.Thread(target=_end_with_launcher, daemon=True).start()
    if hasattr(os, "nice"):
        os.nice(5)  # Editors' requests come first.
    worker_ready.connect(_start_sweeping)
    # The prefork pool does not work on Windows, and needs a broker that processes can share.
    pool = "prefork" if processes > 1 and settings.REDIS_URL else "solo"
    broker.app.Worker(
        pool_cls=pool,
        concurrency=processes,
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


def _end_with_launcher() -> None:
    sys.stdin.read()
    try:
        # Handed back, a job goes on at the next start without waiting for the sweeper.
        running = Job.objects.filter(state=Job.State.RUNNING, worker=runner.worker_name())
        running.update(state=Job.State.WAITING, attempts=0)
        Worker.objects.filter(name=runner.worker_name()).delete()
    finally:
        os._exit(0)
