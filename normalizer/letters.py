"""Derived keys of word forms. The transcription itself is never folded."""

import unicodedata
from collections.abc import Iterable

import numpy as np
import regex
from numpy.typing import NDArray

from normalizer.tokens import APOSTROPHES, HYPHENS

# Shapes that transcribers may or may not tell apart. A model keeps those that mean something.
VARIANTS = {"ſ": "s", "ʒ": "z", "ꝛ": "r", "\u0364": "\u0308"}

_LIGATURES = {chr(code): unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
_TYPOGRAPHY = {
    **dict.fromkeys(APOSTROPHES, "'"),
    **dict.fromkeys(HYPHENS, "-"),
    **_LIGATURES,
    "ĳ": "ij",
    "\u02ca": "\u0301",
}
_UNSPOKEN = regex.compile(r"[\p{Cf}\[\]]|(?<=\S)-(?= |$)", regex.MULTILINE)


def keys(forms: Iterable[str], kept: str = "") -> list[str]:
    """The key of each form, with the variants in `kept` left as they are."""
    folded = _TYPOGRAPHY | {old: new for old, new in VARIANTS.items() if old not in kept}
    # One long string is folded many times faster than each form alone.
    text = "".join([" ".join(form.split()) + "\n" for form in forms])
    text = unicodedata.normalize("NFD", text.lower())
    for old, new in folded.items():
        text = text.replace(old, new)
    return unicodedata.normalize("NFC", _UNSPOKEN.sub("", text)).split("\n")[:-1]


def key(form: str) -> str:
    """
    >>> key("Koͤʒoͤ- ſséges")
    'közö sséges'
    """
    return keys([form])[0]


def group_key(letters: str, kept: str = "") -> str:
    """For a correspondence, where a space or a hyphen at the edge is one of the letters.

    >>> group_key("D "), group_key("-E")
    ('d ', '-e')
    """
    return keys([f"|{letters}|"], kept)[0][1:-1]


def bare(letters: str) -> str:
    """Letters without their marks or variant shapes.

    >>> bare("ſzőlő")
    'szolo'
    """
    letters = unicodedata.normalize("NFD", letters)
    return "".join(VARIANTS.get(c, c) for c in letters if not unicodedata.combining(c))


def bare_codes(codes: NDArray[np.int32]) -> NDArray[np.int32]:
    """The same for code points, one for one: a mark alone becomes zero."""
    table = np.zeros(codes.max(initial=0) + 1, np.int32)
    table[codes] = 1
    for code in np.flatnonzero(table).tolist():
        table[code] = ord((bare(chr(code)) or "\0")[0])
    return table[codes]


def script_of(letter: str) -> str:
    """
    >>> script_of("ſ"), script_of("ω")
    ('LATIN', 'GREEK')
    """
    return unicodedata.name(letter, "").partition(" ")[0]
