"""`antikva serve`: the web server, with the workers and the daily backup beside it."""

import errno
import ipaddress
import os
import socket
import sys
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import waitress
from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.db import connection
from filelock import FileLock, Timeout

from antikva import broker, home
from antikva.backups import schedule, upgrading
from antikva.jobs import worker
from antikva.projects import links
from antikva.projects.models import User

# With two, a short upload does not wait for a long job. Each needs the model's memory.
WORKERS = min(2, os.cpu_count() or 1)


def serve(host: str, port: int, *, workers: int, browser: bool, link: bool, backups: bool) -> None:
    with _only_launcher(), _listen(host, port) as listener:
        address = ipaddress.ip_address(listener.getsockname()[0])
        if not address.is_loopback and not settings.ANTIKVA_URL:
            settings.ALLOWED_HOSTS = ["*"]  # Colleagues may know this computer by any name.
        upgrading.migrate()
        broker.create()
        server = waitress.create_server(
            get_wsgi_application(),
            sockets=[listener],
            threads=8,
            connection_limit=400,
            ident="Antikva",
            **_behind_proxy(),
        )
        shown = "127.0.0.1" if address.is_unspecified else f"[{host}]" if ":" in host else host
        with worker.several(workers):
            _welcome(settings.ANTIKVA_URL or f"http://{shown}:{port}", browser, link)
            if backups:
                schedule.start_daily()
            server.run()


def _behind_proxy() -> dict[str, Any]:
    """Antikva speaks no TLS itself, so with an https address every request came through a proxy."""
    if not settings.IS_HTTPS:
        return {}
    return {"url_scheme": "https", "trusted_proxy": "*", "trusted_proxy_headers": "x-forwarded-for"}


def _welcome(url: str, with_browser: bool, with_link: bool) -> None:
    said = f"Antikva is running at {url}/ (Ctrl+C stops it)."
    has_owner = User.objects.filter(is_owner=True).exists()
    if with_link and not has_owner:
        url += links.for_owner()
        said += f"\nCreate the owner's account with this one-time link:\n{url}"
    elif not has_owner:
        said += "\n`antikva owner-link` prints the link that creates the owner's account."
    connection.close()
    print(said, flush=True)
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
