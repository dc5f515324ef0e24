"""Telling a fault that will pass, such as a full disk, from an error that will come again."""

import errno
import sqlite3

from django.db import InterfaceError, OperationalError

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
# PostgreSQL's class of errors for a query or a value that is too large.
_OVER_A_LIMIT = "54"


def is_outage(error: BaseException | None) -> bool:
    if isinstance(error, OSError):
        return error.errno in _NO_ROOM
    if not isinstance(error, OperationalError | InterfaceError):
        return False
    cause = error.__cause__
    if state := getattr(cause, "sqlstate", None):
        return not state.startswith(_OVER_A_LIMIT)
    # SQLite reports a faulty query as an operational error too.
    return getattr(cause, "sqlite_errorcode", None) != sqlite3.SQLITE_ERROR
