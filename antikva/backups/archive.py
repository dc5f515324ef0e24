"""The archive: a ZIP file that holds every table, in a form that suits either database.

- `manifest.json`: the format's version, the migrations applied, and each table's columns and size.
- `tables/APP.MODEL.jsonl`: on each line, a JSON array of rows.
- `files/SHA256`: the content of a binary column, which has this hash in its place.
"""

import hashlib
import os
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from itertools import islice
from pathlib import Path
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

import msgspec
from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.models import BinaryField, Model
from django.utils import timezone
from msgspec import Struct, json

from antikva.backups import schema

FORMAT = 1
ROWS_PER_LINE = 5000
_DAMAGE = (BadZipFile, zlib.error, EOFError, KeyError, RuntimeError, msgspec.DecodeError)


class Refused(Exception):
    """Nothing was changed. The message is for whoever ran the command."""


class Table(Struct):
    columns: list[str]
    rows: int


class Header(Struct):
    format: int


class Manifest(Header):
    made_at: datetime
    migrations: list[schema.Migration]
    tables: dict[str, Table]


def write(path: Path, using: str = DEFAULT_DB_ALIAS) -> None:
    """The file appears only once it is whole and on the disk. Nobody has to wait for it."""
    handle, partial = tempfile.mkstemp(".partial", f".{path.name}.", path.parent)
    try:
        with os.fdopen(handle, "wb") as file:
            with _snapshot(using):
                _write_all(file, using)
            file.flush()
            os.fsync(file.fileno())
        Path(partial).replace(path)
    finally:
        Path(partial).unlink(missing_ok=True)


@contextmanager
def _snapshot(using: str) -> Iterator[None]:
    """Read the database as it is at one moment. A transaction already open has its own locks."""
    connection: Any = connections[using]
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "postgresql":
        with transaction.atomic(using), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield
    else:
        connection.ensure_connection()
        mode, connection.transaction_mode = connection.transaction_mode, "DEFERRED"
        try:
            with transaction.atomic(using):
                yield
        finally:
            connection.transaction_mode = mode


def _write_all(file: IO[bytes], using: str) -> None:
    migrations = sorted(schema.applied(using))
    if not schema.known().issuperset(migrations):
        raise Refused("The database belongs to a newer version of Antikva. Use that version.")
    manifest = Manifest(FORMAT, timezone.now(), migrations, {})
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as zipped:
        for model in schema.tables(migrations):
            manifest.tables[model._meta.label_lower] = _write_table(zipped, model, using)
        zipped.writestr("manifest.json", json.format(json.encode(manifest)))


def _write_table(zipped: ZipFile, model: type[Model], using: str) -> Table:
    fields = model._meta.concrete_fields
    table = Table([field.attname for field in fields], 0)
    binary = [n for n, field in enumerate(fields) if isinstance(field, BinaryField)]
    stored = model._base_manager.using(using).values_list(*table.columns)
    rows: Iterator[Any] = stored.iterator(4 if binary else ROWS_PER_LINE)
    if binary:
        # A ZIP file is written one member at a time, so the files go before their table.
        rows = iter([_with_files_apart(zipped, row, binary) for row in rows])
    with zipped.open(f"tables/{model._meta.label_lower}.jsonl", "w", force_zip64=True) as member:
        while batch := list(islice(rows, ROWS_PER_LINE)):
            member.write(json.encode(batch) + b"\n")
            table.rows += len(batch)
    return table


def _with_files_apart(zipped: ZipFile, row: tuple[Any, ...], binary: list[int]) -> list[Any]:
    values = list(row)
    for n in (n for n in binary if row[n] is not None):
        values[n] = hashlib.sha256(row[n]).hexdigest()
        if f"files/{values[n]}" not in zipped.NameToInfo:
            # Most of these bytes are images and models, which are compressed already.
            zipped.writestr(f"files/{values[n]}", row[n], ZIP_STORED)
    return values


class Archive:
    def __init__(self, zipped: ZipFile) -> None:
        self.zipped = zipped
        header = zipped.read("manifest.json")
        newer = "The archive was made by a newer version of Antikva. Upgrade Antikva first."
        if json.decode(header, type=Header).format > FORMAT:
            raise Refused(newer)
        self.manifest = json.decode(header, type=Manifest)
        if zipped.testzip():
            raise BadZipFile
        if not schema.known().issuperset(self.manifest.migrations):
            raise Refused(newer)
        tables = {model._meta.label_lower for model in schema.tables(self.manifest.migrations)}
        if not tables or tables != self.manifest.tables.keys():
            raise BadZipFile

    def batches(self, model: type[Model]) -> Iterator[list[list[Any]]]:
        """The rows as JSON has them, but with the binary columns' own bytes."""
        table = self.manifest.tables[model._meta.label_lower]
        fields = {field.attname: field for field in model._meta.concrete_fields}
        if set(table.columns) != fields.keys():
            raise BadZipFile
        binary = [n for n, c in enumerate(table.columns) if isinstance(fields[c], BinaryField)]
        count = 0
        with self.zipped.open(f"tables/{model._meta.label_lower}.jsonl") as member:
            for line in member:
                rows = json.decode(line, type=list[list[Any]])
                count += len(rows)
                if any(len(row) != len(fields) for row in rows):
                    raise BadZipFile
                if binary:
                    yield from ([self._with_files(row, binary)] for row in rows)
                else:
                    yield rows
        if count != table.rows:
            raise BadZipFile

    def _with_files(self, row: list[Any], binary: list[int]) -> list[Any]:
        return [
            self.zipped.read(f"files/{value}") if n in binary and value is not None else value
            for n, value in enumerate(row)
        ]


@contextmanager
def opened(path: Path) -> Iterator[Archive]:
    """Every member's checksum is tested first."""
    try:
        with ZipFile(path) as zipped:
            yield Archive(zipped)
    except _DAMAGE as error:
        raise Refused(f"{path.name} is damaged, or is not an archive of Antikva's.") from error
