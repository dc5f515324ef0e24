"""Users' text inside XML that is written as strings, which is many times faster than a tree."""

import re

DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'

_SPECIAL = re.compile('[&<>"\x00-\x1f\ud800-\udfff\ufffe\uffff]')
_ESCAPES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"}
_ESCAPES |= {character: f"&#{ord(character)};" for character in "\t\n\r"}


def escape(text: str) -> str:
    r"""Fit for content and attributes. XML has no way to hold other control characters.

    >>> escape('<"⁊c"> & \x1b')
    '&lt;&quot;⁊c&quot;&gt; &amp; �'
    """
    return text if text.isalnum() else _SPECIAL.sub(_escaped, text)


def _escaped(match: re.Match[str]) -> str:
    return _ESCAPES.get(match[0], " " if match[0].isspace() else "\ufffd")
