"""Processes that never outlive their parent, however it ends.

A child's input is a pipe from its parent. The system closes it even after `kill -9`.
"""

import logging
import os
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from antikva import home

# How long a child may take over its last words.
GRACE_SECONDS = 2
RESTART_SECONDS = 0.5

log = logging.getLogger(__name__)


def start(*command: str) -> subprocess.Popen[bytes]:
    folders = {"ANTIKVA_HOME": str(home.folder()), "ANTIKVA_BACKUPS": str(home.backups())}
    return subprocess.Popen(
        [sys.executable, "-m", "antikva", *command, "--supervised"],
        stdin=subprocess.PIPE,
        cwd=Path(__file__).parent.parent,
        env=os.environ | folders,
        # Out of Ctrl+C's reach, and on Windows, which has no `nice`, at a low priority.
        process_group=0,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)
        | getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
    )


@contextmanager
def kept_alive(*command: str, count: int, on_death: Callable[[int], None]) -> Iterator[None]:
    """Run `count` children, and replace any that dies. `on_death` is given its process id."""

    def supervise() -> None:
        process = start(*command)
        while not stopping.wait(RESTART_SECONDS):
            if process.poll() is not None:
                log.warning("A %s ended with status %s.", command[0], process.returncode)
                threading.Thread(target=on_death, args=[process.pid], daemon=True).start()
                process.communicate()
                process = start(*command)
        try:
            process.communicate(timeout=GRACE_SECONDS + 1)
        except subprocess.TimeoutExpired:
            process.kill()

    stopping = threading.Event()
    supervisors = [threading.Thread(target=supervise) for _ in range(count)]
    for supervisor in supervisors:
        supervisor.start()
    try:
        yield
    finally:
        stopping.set()
        for supervisor in supervisors:
            supervisor.join()


def serve_parent(last_words: Callable[[], None] = lambda: None) -> None:
    """In a child: give way to editors' requests, and end when the parent does."""

    def watch() -> None:
        # Not `sys.stdin`, whose lock would hold up this process's own ending.
        os.read(0, 1)
        speaking = threading.Thread(target=last_words, daemon=True)
        speaking.start()
        speaking.join(GRACE_SECONDS)
        os._exit(0)

    if hasattr(os, "nice"):
        os.nice(10)
    threading.Thread(target=watch, daemon=True).start()
