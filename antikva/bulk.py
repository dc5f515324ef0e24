"""Writing many rows at once. `bulk_create` spends ten times as long on making objects."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model

T = TypeVar("T")


def insert(
    model: type[Model],
    columns: Sequence[str],
    rows: Sequence[Sequence[object]],
    using: str = DEFAULT_DB_ALIAS,
) -> None:
    """Insert values that are already as the database stores them."""
    if not rows:
        return
    connection = connections[using]
    quote = connection.ops.quote_name
    table = f"{quote(model._meta.db_table)} ({', '.join(map(quote, columns))})"
    with connection.cursor() as cursor, connection.wrap_database_errors:
        if connection.vendor == "postgresql":
            with cursor.copy(f"COPY {table} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
        else:
            places = ", ".join(["%s"] * len(columns))
            cursor.executemany(f"INSERT INTO {table} VALUES ({places})", rows)  # type: ignore[arg-type]


def batches(items: Sequence[T], size: int) -> Iterator[Sequence[T]]:
    """
    >>> list(batches("abcde", 2))
    ['ab', 'cd', 'e']
    """
    return (items[start : start + size] for start in range(0, len(items), size))
