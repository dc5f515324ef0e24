"""Telling a fault that will pass, such as a full disk, from an error that will come again."""

import errno
import sqlite3

from django.db import InterfaceError, InternalError, OperationalError

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
# PostgreSQL's class of errors for a query or a value that is too large.
_OVER_A_LIMIT = "54"
# The part of PostgreSQL that writes the tables' files.
_STORAGE = "md.c"


def is_outage(error: BaseException | None) -> bool:
    if isinstance(error, OSError):
        return error.errno in _NO_ROOM
    if isinstance(error, InternalError):
        # PostgreSQL has no code for a file at its size limit, and its messages are translated.
        details = getattr(error.__cause__, "diag", None)
        return getattr(details, "source_file", None) == _STORAGE
    if not isinstance(error, OperationalError | InterfaceError):
        return False
    cause = error.__cause__
    if state := getattr(cause, "sqlstate", None):
        return not state.startswith(_OVER_A_LIMIT)
    # SQLite reports a faulty query as an operational error too.
    return getattr(cause, "sqlite_errorcode", None) != sqlite3.SQLITE_ERROR
