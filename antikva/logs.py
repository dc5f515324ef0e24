"""The log's format. It is safe to send a log to whoever helps with a fault."""

import logging
import os
import re
from urllib.parse import unquote, urlsplit

from django.conf import settings

from antikva.outages import is_outage

# One-time links, the password in a URL, and the values that PostgreSQL quotes in an error.
_SECRETS = re.compile(r"(?<=/link/)[\w-]+|(?<=://)[^\s/@]*:[^\s@]*(?=@)|(?<=DETAIL:  ).*")


def without_secrets(message: str) -> str:
    """
    >>> without_secrets("/link/Zx-9_q/ failed on redis://:jelszo@localhost/0")
    '/link/***/ failed on redis://***@localhost/0'
    """
    urls = os.environ.get("DATABASE_URL", ""), settings.REDIS_URL
    for secret in (settings.SECRET_KEY, *(unquote(urlsplit(url).password or "") for url in urls)):
        if secret:
            message = message.replace(secret, "***")
    return _SECRETS.sub("***", message)


class Formatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return without_secrets(super().format(record))

    def formatException(self, details) -> str:  # type: ignore[no-untyped-def]
        """In an outage every request fails, and their tracebacks would say nothing more."""
        return repr(details[1]) if is_outage(details[1]) else super().formatException(details)
