"""Backups made by `serve`, whose folder they go to. A child process does the work."""

import logging
import threading
import time

from django.db import connection

from antikva import children
from antikva.backups import shelf
from antikva.projects.models import Project

LOOK_SECONDS = 600

log = logging.getLogger(__name__)
_busy = threading.Lock()
# Whether the latest backup failed, for the pages that this process serves.
failed = threading.Event()


def is_busy() -> bool:
    return _busy.locked()


def start_daily() -> None:
    threading.Thread(target=_daily, daemon=True).start()


def start_one() -> None:
    if _busy.acquire(blocking=False):
        threading.Thread(target=_back_up, daemon=True).start()


def _daily() -> None:
    while True:
        try:
            if shelf.lacks_today() and Project.objects.exists() and _busy.acquire():
                _back_up("--daily")
        except Exception as error:
            log.warning("Could not make the daily backup: %s", error)
        finally:
            connection.close()
        time.sleep(LOOK_SECONDS)


def _back_up(*options: str) -> None:
    try:
        with children.start("backup", *options) as process:
            failed.set() if process.wait() else failed.clear()
    finally:
        _busy.release()
