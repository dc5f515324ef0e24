from typing import IO

from django.core.files import File

from normalizer.errors import InputError
from normalizer.formats import plain


def read(file: File | IO[bytes], megabytes: int = plain.MAX_MEGABYTES) -> bytes:
    """Reads one byte past the limit at most."""
    data: bytes = file.read(megabytes * 2**20 + 1)
    if len(data) > megabytes * 2**20:
        raise InputError("too_large", megabytes=megabytes)
    return data
