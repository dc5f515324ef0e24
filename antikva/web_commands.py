"""The commands that need the database."""

import argparse
import os
import sys

import django
from django.conf import settings
from django.core.management import execute_from_command_line
from django.db import OperationalError

from antikva import home, launcher

DEFAULT_PORT = 8000


def port(value: str) -> int:
    if not 0 < int(value) < 2**16:
        raise ValueError(value)
    return int(value)


def parser() -> argparse.ArgumentParser:
    antikva = argparse.ArgumentParser(prog="antikva")
    commands = antikva.add_subparsers(dest="command")
    serve = commands.add_parser("serve", description="Start Antikva.")
    serve.add_argument("--host", default="127.0.0.1", help="default: this computer only")
    serve.add_argument("--port", type=port, default=DEFAULT_PORT, help="default: %(default)s")
    serve.add_argument("--no-browser", action="store_true", help="do not open the browser")
    serve.add_argument("--no-worker", action="store_true", help="workers are started separately")
    worker = commands.add_parser("worker", description="Run background jobs.")
    worker.add_argument("--processes", type=int, default=1, help="default: %(default)s")
    worker.add_argument("--check", action="store_true", help="fail unless one runs on this host")
    worker.add_argument("--supervised", action="store_true", help=argparse.SUPPRESS)
    link = commands.add_parser("owner-link", description="Print a one-time link for the owner.")
    link.add_argument("--port", type=port, default=DEFAULT_PORT, help="the port of `serve`")
    return antikva


def main(argv: list[str]) -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "antikva.settings"
    options = parser().parse_args(argv) if argv[0] in ("serve", "worker", "owner-link") else None
    try:
        home.prepare()
    except OSError as error:
        sys.exit(f"Cannot use {home.folder()}: {error.strerror}. Set ANTIKVA_HOME to a folder.")
    if options is None:
        execute_from_command_line(["antikva", *argv])
        return
    django.setup()
    try:
        run(options)
    except OperationalError as error:
        sys.exit(f"Cannot use the database: {error}")


def run(options: argparse.Namespace) -> None:
    from antikva.jobs import runner, worker
    from antikva.jobs.models import Worker
    from antikva.projects import links

    if options.command == "serve":
        launcher.serve(options.host, options.port, not options.no_worker, not options.no_browser)
    elif options.command == "worker" and options.check:
        this_host = runner.worker_name().rpartition(":")[0]
        if not Worker.objects.alive().filter(name__startswith=f"{this_host}:").exists():
            sys.exit("No worker is running on this host.")
    elif options.command == "worker":
        worker.run(options.processes, options.supervised)
    else:
        launcher.migrate()
        print((settings.ANTIKVA_URL or f"http://127.0.0.1:{options.port}") + links.for_owner())
