"""Queries that the ORM turns into SQL once, not on each call.

Building a query takes the ORM about five times as long as running it, and one decision makes
thirty. Only the editor's frequent requests need this:

    _tallies = prepared.select(lambda text, keys: Tally.objects.filter(text=text, key__in=keys))

The function is called once, with blanks for its arguments. So it must not look at them, and may
use them only as the values of filters. Calling the result gives a list of rows or of instances.
"""

from collections.abc import Callable, Collection, Sequence
from datetime import datetime
from functools import cache
from inspect import signature
from typing import Any, NamedTuple
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, Field, Model, QuerySet, sql
from django.db.models.lookups import In
from django.db.models.query import FlatValuesListIterable, ModelIterable
from django.http import Http404
from msgspec import json
lazy from psycopg import Cursor

Recipe = Callable[..., QuerySet]

_LIST = "IN (%s/*blank*/)"
# A list is one value, so that the statement is the same whatever its length.
_IN_LIST = {"postgresql": "= ANY(%s)", "sqlite": "IN (SELECT value FROM json_each(%s))"}


class _Blank(Expression):
    def __init__(self, index: int) -> None:
        super().__init__(Field())
        self.index = index

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, tuple[Any, ...]]:
        return "%s/*blank*/", (self,)


class _Statement(NamedTuple):
    text: str
    values: Sequence[object]
    compiler: Any

    def run(self, arguments: Sequence[object]) -> list[Any]:
        database = connections[DEFAULT_DB_ALIAS]
        values = [
            _adapt(arguments[value.index], database) if isinstance(value, _Blank) else value
            for value in self.values
        ]
        with cursor_for(database) as cursor:
            cursor.execute(self.text, values)
            return cursor.fetchall() if isinstance(self.compiler.select, list) else []


def cursor_for(database: Any) -> Any:
    """Django's own cursor writes the values into the SQL, which PostgreSQL must then plan anew."""
    if database.vendor != "postgresql":
        return database.cursor()

    database.close_if_health_check_failed()
    database.ensure_connection()
    with database.wrap_database_errors:
        return database._prepare_cursor(Cursor(database.connection))


def _adapt(value: Any, database: Any) -> Any:
    if isinstance(value, int):
        # A number from an address may be too large for SQLite to compare.
        return value if abs(value) < 2**63 else None
    if value is None or isinstance(value, float | str):
        return value
    if isinstance(value, UUID):
        return value.hex
    if isinstance(value, datetime):
        return database.ops.adapt_datetimefield_value(value)
    items = [item.hex if isinstance(item, UUID) else item for item in value]
    # As strings, PostgreSQL gives the items the column's own type.
    return list(map(str, items)) if database.vendor == "postgresql" else json.encode(items).decode()


def _compile(query: Any, item_by_item: bool = False) -> _Statement:
    compiler = query.get_compiler(DEFAULT_DB_ALIAS)
    text, values = compiler.as_sql()
    if item_by_item and compiler.connection.vendor == "postgresql":
        [condition] = (each for each in query.where.leaves() if isinstance(each, In))
        kind = condition.lhs.output_field.cast_db_type(compiler.connection).partition("(")[0]
        # OFFSET keeps the planner from merging the two queries again.
        one = f"{text.replace(_LIST, '= item')} OFFSET 0"
        text = f"SELECT one.* FROM unnest(%s::{kind}[]) AS item, LATERAL ({one}) AS one"
        values = [condition.rhs, *(value for value in values if value is not condition.rhs)]
    text = text.replace(_LIST, _IN_LIST[compiler.connection.vendor])
    return _Statement(text.replace("/*blank*/", ""), values, compiler)


def _with_blanks(recipe: Recipe) -> Any:
    return recipe(*map(_Blank, range(len(signature(recipe).parameters))))


def select(recipe: Recipe, item_by_item: bool = False) -> Callable[..., list[Any]]:
    """With `item_by_item`, each item of the list is looked up by itself, so none may repeat.

    PostgreSQL's statistics take a text that has just come for a few rows, so it would read all of
    them for each batch. Use it only where no second index fits part of the condition.
    """

    @cache
    def compiled() -> tuple[_Statement, dict[int, Any], Any]:
        rows = _with_blanks(recipe)
        statement = _compile(rows.query, item_by_item)
        columns = [column for column, _, _ in statement.compiler.select]
        return statement, statement.compiler.get_converters(columns), rows

    def run(*arguments: object) -> list[Any]:
        statement, converters, queryset = compiled()
        rows = statement.run(arguments)
        if converters:
            rows = list(map(tuple, statement.compiler.apply_converters(rows, converters)))
        if queryset._iterable_class is ModelIterable:
            return [_instance(queryset, row) for row in rows]
        is_flat = queryset._iterable_class is FlatValuesListIterable
        return [row[0] for row in rows] if is_flat else rows

    return run


def _instance(queryset: QuerySet, row: Sequence[object]) -> Model:
    """With all its fields and its annotations, but no related instances."""
    names = [field.attname for field in queryset.model._meta.concrete_fields]
    instance: Model = queryset.model.from_db(DEFAULT_DB_ALIAS, names, row[: len(names)])
    vars(instance).update(zip(queryset.query.annotations, row[len(names) :], strict=True))
    return instance


def one_or_404[T](rows: Sequence[T]) -> T:
    if not rows:
        raise Http404
    return rows[0]


def delete(recipe: Recipe) -> Callable[..., object]:
    """For rows that nothing refers to: there is no cascade."""
    compiled = cache(lambda: _compile(_with_blanks(recipe).query.chain(sql.DeleteQuery)))
    return lambda *arguments: compiled().run(arguments)


def update(recipe: Recipe, **constants: object) -> Callable[..., object]:
    @cache
    def compiled() -> _Statement:
        query = _with_blanks(recipe).query.chain(sql.UpdateQuery)
        query.add_update_values(constants)
        return _compile(query)

    return lambda *arguments: compiled().run(arguments)


def add(instance: Model) -> bool:
    """Insert a row that brings its own key. False if the key is taken."""
    fields = instance._meta.concrete_fields
    columns = ", ".join(f'"{field.column}"' for field in fields)
    row = f"({columns}) VALUES ({', '.join(['%s'] * len(fields))})"
    return _write("INSERT INTO {} " + f"{row} ON CONFLICT DO NOTHING", instance, fields)


def save(instance: Model, names: Collection[str]) -> None:
    """Update those fields of a stored row."""
    fields: list[Any] = [*map(instance._meta.get_field, names), instance._meta.pk]
    *changes, which = (f'"{field.column}" = %s' for field in fields)
    _write("UPDATE {} " + f"SET {', '.join(changes)} WHERE {which}", instance, fields)


def _write(statement: str, instance: Model, fields: Sequence[Any]) -> bool:
    database = connections[DEFAULT_DB_ALIAS]
    values = [
        field.get_db_prep_save(getattr(instance, field.attname), database) for field in fields
    ]
    with cursor_for(database) as cursor:
        cursor.execute(statement.format(instance._meta.db_table), values)
        return bool(cursor.rowcount)
