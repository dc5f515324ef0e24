"""Running text in modern spelling, plain or gzipped, for the source model."""

import gzip
import io
import zlib

from normalizer.errors import InputError
from normalizer.formats import plain

MAX_MEGABYTES = 500
_GZIP = b"\x1f\x8b"


def read(data: bytes) -> list[str]:
    if data.startswith(_GZIP):
        try:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_MEGABYTES * 2**20 + 1)
        except (EOFError, OSError, zlib.error) as error:
            raise InputError("not_text") from error
    return plain.lines(plain.decode(data, MAX_MEGABYTES))
