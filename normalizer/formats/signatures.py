"""What a file's first bytes say it is."""

import re

from normalizer.errors import InputError

ZIP = (b"PK\x03\x04", b"PK\x05\x06")
# So many bytes are enough to tell.
HEAD = 16_384

_ROOT = re.compile(
    rb"[\s\xef\xbb\xbf\xfe\xff]*+"
    rb"(?:<\?.*?\?>\s*+|<!--.*?-->\s*+|<!DOCTYPE[^\[>]*+(?:\[.*?\]\s*+)?>\s*+)*+"
    rb"<(?:[\w.-]++:)?([\w.-]+)",
    re.DOTALL,
)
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


def xml_root(head: bytes) -> str:
    """The name of the first element, if the file starts as XML does.

    >>> xml_root(b'<?xml version="1.0"?><!-- <a> --><pc:PcGts x="1">'), xml_root(b"az <vr>")
    ('PcGts', '')
    """
    found = _ROOT.match(head.replace(b"\0", b""))
    return found[1].decode() if found else ""
