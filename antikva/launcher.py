"""`antikva serve`: the web server, and the worker processes beside it."""

import errno
import ipaddress
import os
import signal
import socket
import subprocess
import sys
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import waitress
from django.conf import settings
from django.core.management import call_command
from django.core.wsgi import get_wsgi_application
from django.db import connection
from filelock import FileLock, Timeout

from antikva import home

# With two, a short upload does not wait for a long job. Each needs the model's memory.
WORKERS = min(2, os.cpu_count() or 1)


def migrate() -> None:
    call_command("migrate", verbosity=0, interactive=False)


def serve(host: str, port: int, with_worker: bool, with_browser: bool) -> None:
    from antikva import broker

    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    with _only_launcher(), _listen(host, port) as listener:
        address = ipaddress.ip_address(listener.getsockname()[0])
        if not address.is_loopback and not settings.ANTIKVA_URL:
            settings.ALLOWED_HOSTS = ["*"]  # Colleagues may know this computer by any name.
        migrate()
        broker.create()
        server = waitress.create_server(
            get_wsgi_application(),
            sockets=[listener],
            threads=8,
            connection_limit=400,
            ident="Antikva",
        )
        shown = "127.0.0.1" if address.is_unspecified else f"[{host}]" if ":" in host else host
        with _workers(WORKERS if with_worker else 0):
            _welcome(settings.ANTIKVA_URL or f"http://{shown}:{port}", with_browser)
            server.run()


def _welcome(url: str, with_browser: bool) -> None:
    from antikva.projects import links
    from antikva.projects.models import User

    print(f"Antikva is running at {url}/ (Ctrl+C stops it).", flush=True)
    if not User.objects.filter(is_owner=True).exists():
        url += links.for_owner()
        print(f"Create the owner's account with this one-time link:\n{url}", flush=True)
    connection.close()
    # Without a screen, the browser would be a text one that takes over the terminal.
    has_screen = sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY"} & set(os.environ)
    if with_browser and has_screen:
        threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()


@contextmanager
def _only_launcher() -> Iterator[None]:
    try:
        held = FileLock(home.folder() / "serve.lock").acquire(blocking=False)
    except Timeout:
        sys.exit(f"Antikva is already running on {home.folder()}.")
    with held:
        yield


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            sys.exit(f"Another program is using port {port}. Try: serve --port {port + 1}")
        sys.exit(f"Cannot listen on {host}, port {port}: {error.strerror}")


@contextmanager
def _workers(count: int) -> Iterator[None]:
    """Keep workers alive. Each ends when its input closes, so also when this process is killed."""

    def start() -> subprocess.Popen[bytes]:
        return subprocess.Popen(
            [sys.executable, "-m", "antikva", "worker", "--supervised"],
            stdin=subprocess.PIPE,
            cwd=Path(__file__).parent.parent,
            env=os.environ | {"ANTIKVA_HOME": str(home.folder())},
            # Out of Ctrl+C's reach, and on Windows, which has no `nice`, at a low priority.
            process_group=0,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)
            | getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
        )

    def supervise() -> None:
        process = start()
        while not stopping.wait(1):
            if process.poll() is not None:
                process = start()
        try:
            process.communicate(timeout=3)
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
