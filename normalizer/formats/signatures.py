"""What a file's first bytes say it is."""

import re

from normalizer.errors import InputError

ZIP = (b"PK\x03\x04", b"PK\x05\x06")

_UNREADABLE = {
    "pdf": rb"%PDF-",
    "old_office": rb"\xd0\xcf\x11\xe0",
    "other_office": rb"\{\\rtf|PK.{28}mimetypeapplication/vnd\.oasis",
    "image_alone": rb"\xff\xd8\xff|\x89PNG|II\*\x00|MM\x00\*|RIFF....WEBP",
}


def refuse_unreadable(head: bytes) -> None:
    """Name the formats that people try, and that hold no transcription we can read."""
    for code, signature in _UNREADABLE.items():
        if re.match(signature, head, re.DOTALL):
            raise InputError(code)
