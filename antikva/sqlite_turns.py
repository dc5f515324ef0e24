"""Taking turns at SQLite's one write lock.

SQLite keeps no queue: a waiting writer sleeps and tries again, so a job that writes batch after
batch can keep an editor out for seconds. Here a writer holds a second lock while it waits, and the
job cannot start its next batch without that one.
"""

from collections.abc import Callable
from typing import Any

from django.db.backends.base.base import BaseDatabaseWrapper
from filelock import FileLock

WRITES = ("BEGIN", "INSERT", "UPDATE", "DELETE")
POLL_SECONDS = 0.001


def install(connection: BaseDatabaseWrapper, **_: object) -> None:
    if connection.vendor == "sqlite" and _in_turn not in connection.execute_wrappers:
        connection.execute_wrappers.insert(0, _in_turn)


def _in_turn(execute: Callable[..., Any], sql: str, params: Any, many: bool, context: Any) -> Any:
    connection = context["connection"]
    if connection.connection.in_transaction or not sql.startswith(WRITES):
        return execute(sql, params, many, context)
    with FileLock(f"{connection.settings_dict['NAME']}.turn").acquire(poll_interval=POLL_SECONDS):
        return execute(sql, params, many, context)
