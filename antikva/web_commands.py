"""The commands that need the database. Each imports its models once Django is set up."""

import argparse
import os
import signal
import sys
import time
from argparse import SUPPRESS, Namespace
from contextlib import suppress
from pathlib import Path

import django
from django.conf import settings
from django.core.management import execute_from_command_line
from django.db import OperationalError

from antikva import children, home
from antikva.logs import without_secrets

DEFAULT_PORT = 8000
DEFAULT = "default: %(default)s"


def port(value: str) -> int:
    if not 0 < int(value) < 2**16:
        raise ValueError(value)
    return int(value)


def count(value: str) -> int:
    if not 0 <= int(value) <= 64:
        raise ValueError(value)
    return int(value)


def parser() -> argparse.ArgumentParser:
    antikva = argparse.ArgumentParser(prog="antikva")
    commands = antikva.add_subparsers()

    add = commands.add_parser("serve", description="Start Antikva.").add_argument
    add("--host", default="127.0.0.1", help="default: this computer only")
    add("--port", type=port, default=DEFAULT_PORT, help=DEFAULT)
    add("--workers", type=count, metavar="N", help="default: 2; 0 if they are started separately")
    add("--no-browser", action="store_true", help="do not open the browser")
    add("--no-link", action="store_true", help="do not print the owner's link, as into a log")
    add("--no-backups", action="store_true", help="make no daily backups")

    add = commands.add_parser("worker", description="Run background jobs.").add_argument
    add("--processes", type=count, metavar="N", default=1, help=DEFAULT)
    add("--check", action="store_true", help="fail unless one runs on this host")
    add("--supervised", action="store_true", help=SUPPRESS)

    add = commands.add_parser("owner-link", description="Print a link for the owner.").add_argument
    add("--port", type=port, default=DEFAULT_PORT, help="the port of `serve`")

    add = commands.add_parser("backup", description="Put everything in an archive.").add_argument
    add("file", type=Path, nargs="?", metavar="FILE", help="default: a new one among the backups")
    add("--daily", action="store_true", help=SUPPRESS)
    add("--supervised", action="store_true", help=SUPPRESS)

    add = commands.add_parser(
        "restore", description="Take everything from an archive."
    ).add_argument
    add("file", type=Path, metavar="FILE")
    add("--replace", action="store_true", help="back up the present work, and then replace it")
    return antikva


def serve(options: Namespace) -> None:
    from antikva import launcher

    launcher.serve(
        options.host,
        options.port,
        workers=launcher.WORKERS if options.workers is None else options.workers,
        browser=not options.no_browser,
        link=not options.no_link,
        backups=not options.no_backups,
    )


def worker(options: Namespace) -> None:
    from antikva.jobs import runner, worker
    from antikva.jobs.models import Worker

    if options.check:
        this_host = runner.worker_name().rpartition(":")[0]
        if not Worker.objects.alive().filter(name__startswith=f"{this_host}:").exists():
            sys.exit("No worker is running on this host.")
    elif options.supervised:
        worker.run()
    else:
        with worker.several(options.processes), suppress(KeyboardInterrupt):
            while True:
                time.sleep(3600)


def owner_link(options: Namespace) -> None:
    from antikva.backups import upgrading
    from antikva.projects import links

    upgrading.migrate()
    print((settings.ANTIKVA_URL or f"http://127.0.0.1:{options.port}") + links.for_owner())


def backup(options: Namespace) -> None:
    from antikva.backups import archive, schema, shelf

    if options.supervised:
        children.serve_parent()
    if not schema.applied():
        sys.exit(f"There is nothing to back up. Is {home.folder()} the right ANTIKVA_HOME?")
    if options.file is None:
        print(
            f"Backed up in {shelf.add(shelf.Reason.DAILY if options.daily else shelf.Reason.ASKED)}"
        )
        shelf.thin()
    elif options.file.exists():
        sys.exit(f"{options.file} already exists. Give the name of a new file.")
    elif not options.file.parent.is_dir():
        sys.exit(f"There is no folder {options.file.parent}.")
    else:
        archive.write(options.file)
        print(f"Backed up in {options.file}")


def restore(options: Namespace) -> None:
    from antikva.backups import restoring

    if replaced := restoring.restore(options.file, options.replace):
        print(f"What was here before is in {replaced}")
    print(f"Restored {options.file}. Everyone logs in with the password that they had then.")


COMMANDS = {
    "serve": serve,
    "worker": worker,
    "owner-link": owner_link,
    "backup": backup,
    "restore": restore,
}


def main(argv: list[str]) -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "antikva.settings"
    options = parser().parse_args(argv) if argv[0] in COMMANDS else None
    try:
        home.prepare()
    except OSError as error:
        sys.exit(f"Cannot use {home.folder()}: {error.strerror}. Set ANTIKVA_HOME to a folder.")
    if options is None:
        execute_from_command_line(["antikva", *argv])
        return
    django.setup()
    from antikva.backups.archive import Refused

    # Ending by an exception stops the children, and removes a half-written archive.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(argv[0] in ("backup", "restore")))
    try:
        COMMANDS[argv[0]](options)
    except Refused as refusal:
        sys.exit(str(refusal))
    except OperationalError as error:
        sys.exit(without_secrets(f"Cannot use the database: {error}"))
    except OSError as error:
        sys.exit(f"{error.filename or 'Cannot go on'}: {error.strerror}.")
