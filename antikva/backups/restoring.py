"""Putting an archive in the database's place, in one transaction."""

import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from pathlib import Path
from typing import Any

from django.contrib.sessions.models import Session
from django.core.exceptions import ValidationError
from django.core.management.color import no_style
from django.db import (
    DEFAULT_DB_ALIAS,
    DataError,
    IntegrityError,
    OperationalError,
    connection,
    connections,
    models,
    transaction,
)
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from antikva import bulk, home
from antikva.backups import archive, schema, shelf, upgrading
from antikva.backups.archive import Archive, Refused
from antikva.jobs import runner
from antikva.jobs.models import SILENCE, Job
from antikva.projects.models import User
from antikva.search.shelf import forget_words

SCRATCH = "scratch"
_LOCK_NOT_AVAILABLE = "55P03"
# The fields whose values JSON gives as the database takes them.
_PLAIN = (
    models.IntegerField
    | models.FloatField
    | models.BooleanField
    | models.CharField
    | models.TextField
    | models.BinaryField
)


def restore(path: Path, replace: bool) -> Path | None:
    """Returns the archive that now holds what was replaced, if there was anything."""
    try:
        with archive.opened(path) as source, _up_to_date(source) as current:
            upgrading.migrate()
            _check_room(replace)
            with _alone():
                _check_room(replace)
                kept = shelf.add(shelf.Reason.RESTORE) if User.objects.exists() else None
                try:
                    _load(current, DEFAULT_DB_ALIAS)
                except BaseException:
                    if kept:
                        kept.unlink()
                    raise
                # A login names its person by a number, which may now be someone else's.
                Session.objects.all().delete()
                forget_words()
                runner.hand_back(Job.objects.running())
            return kept
    except (IntegrityError, DataError, ValidationError) as error:
        raise Refused(f"{path.name} holds rows that do not fit together: {error}") from error


def _check_room(replace: bool) -> None:
    if User.objects.exists() and not replace:
        raise Refused(
            "This installation already holds people or work. To put the archive in their place,"
            " add --replace; they are then backed up first."
        )


@contextmanager
def _up_to_date(source: Archive) -> Iterator[Archive]:
    """An older archive goes through the migrations in a database of its own."""
    if set(source.manifest.migrations) == schema.known():
        yield source
        return
    with tempfile.TemporaryDirectory(dir=home.folder()) as folder:
        sqlite = {"ENGINE": "django.db.backends.sqlite3", "NAME": f"{folder}/scratch.sqlite3"}
        connections.settings[SCRATCH] = connection.settings_dict | sqlite | {"OPTIONS": {}}
        try:
            old = schema.leaves(source.manifest.migrations)
            MigrationExecutor(connections[SCRATCH]).migrate(old)
            with transaction.atomic(SCRATCH):
                _load(source, SCRATCH)
            MigrationExecutor(connections[SCRATCH]).migrate(schema.leaves(schema.known()))
            archive.write(Path(folder, "current.zip"), SCRATCH)
        finally:
            connections[SCRATCH].close()
            del connections[SCRATCH], connections.settings[SCRATCH]
        with archive.opened(Path(folder, "current.zip")) as current:
            yield current


@contextmanager
def _alone() -> Iterator[None]:
    """A transaction with no other writer, and no job that would write what it read before."""
    tables = [model._meta.db_table for model in schema.tables(schema.known())]
    while True:
        with transaction.atomic():
            if _lock(tables):
                now = timezone.now()
                if not Job.objects.running().filter(heartbeat_at__gt=now - SILENCE).exists():
                    yield
                    return
                waiting = Job.objects.filter(state=Job.State.WAITING, run_after__lt=now + SILENCE)
                waiting.update(run_after=now + timedelta(seconds=5))
        time.sleep(0.1)


def _lock(tables: list[str]) -> bool:
    """On SQLite the transaction is the lock."""
    if connection.vendor != "postgresql":
        return True
    try:
        with transaction.atomic(), connection.cursor() as cursor:
            # Shorter than the wait for a deadlock, so that this gives way and no editor has to.
            cursor.execute("SET LOCAL lock_timeout = '200ms'")
            names = ", ".join(map(connection.ops.quote_name, tables))
            cursor.execute(f"LOCK TABLE {names} IN EXCLUSIVE MODE")
            cursor.execute("SET LOCAL lock_timeout = 0")
    except OperationalError as error:
        if getattr(error.__cause__, "sqlstate", None) != _LOCK_NOT_AVAILABLE:
            raise
        return False
    return True


def _load(source: Archive, using: str) -> None:
    database, tables = connections[using], schema.tables(source.manifest.migrations)
    with database.cursor() as cursor:
        for model in tables:
            cursor.execute(f"DELETE FROM {database.ops.quote_name(model._meta.db_table)}")
        for model in tables:
            _fill(source, model, using)
        database.check_constraints()
        for statement in database.ops.sequence_reset_sql(no_style(), tables):
            cursor.execute(statement)


def _fill(source: Archive, model: type[models.Model], using: str) -> None:
    by_name: dict[str, Any] = {field.attname: field for field in model._meta.concrete_fields}
    fields = [by_name[name] for name in source.manifest.tables[model._meta.label_lower].columns]
    special = [(n, field) for n, field in enumerate(fields) if not _is_plain(field)]
    for rows in source.batches(model):
        for n, field in special:
            for row in (row for row in rows if row[n] is not None):
                row[n] = field.get_db_prep_save(field.to_python(row[n]), connections[using])
        bulk.insert(model, [field.column for field in fields], rows, using)


def _is_plain(field: Any) -> bool:
    return _is_plain(field.target_field) if field.is_relation else isinstance(field, _PLAIN)
