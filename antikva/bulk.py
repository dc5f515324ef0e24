"""Writing many rows at once. `bulk_create` spends ten times as long on making objects."""

from collections.abc import Iterator, Sequence
from itertools import chain

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model

from antikva import prepared

# For so few rows, starting a COPY takes longer than it saves.
FEW = 3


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
    with prepared.cursor_for(connection) as cursor, connection.wrap_database_errors:
        if len(rows) <= FEW:
            places = ", ".join([f"({', '.join(['%s'] * len(columns))})"] * len(rows))
            cursor.execute(f"INSERT INTO {table} VALUES {places}", [*chain(*rows)])
        elif connection.vendor == "postgresql":
            with cursor.copy(f"COPY {table} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
        else:
            places = ", ".join(["%s"] * len(columns))
            cursor.executemany(f"INSERT INTO {table} VALUES ({places})", rows)


def update(model: type[Model], columns: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    """Each row ends with its id."""
    connection = connections[DEFAULT_DB_ALIAS]
    quote = connection.ops.quote_name
    settings = ", ".join(f"{quote(column)} = %s" for column in columns)
    with connection.cursor() as cursor:
        statement = f"UPDATE {quote(model._meta.db_table)} SET {settings} WHERE id = %s"
        cursor.executemany(statement, rows)  # type: ignore[arg-type]


def batches[T](items: Sequence[T], size: int) -> Iterator[Sequence[T]]:
    """
    >>> list(batches("abcde", 2))
    ['ab', 'cd', 'e']
    """
    return (items[start : start + size] for start in range(0, len(items), size))
