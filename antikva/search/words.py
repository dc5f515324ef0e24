"""What counts as a word in a search, and as the same word."""

import unicodedata

import regex

from antikva.texts.models import KEY_LENGTH
from normalizer.letters import VARIANTS
from normalizer.tokens import APOSTROPHES, HYPHENS, Kind, tokenize

_TYPOGRAPHY = str.maketrans(
    {
        **dict.fromkeys(APOSTROPHES, "'"),
        **dict.fromkeys(HYPHENS.replace("\u00ad", ""), "-"),
        **{ligature: unicodedata.normalize("NFKC", ligature) for ligature in "ﬀﬁﬂﬃﬄﬆĳ"},
        "ﬅ": "ſt",
        "\u02ca": "\u0301",
    }
)
_UNSPOKEN = regex.compile(r"[\p{Cf}\[\]]")
_MARKS = regex.compile(r"\p{M}+")
_SHAPES = str.maketrans(VARIANTS)
_LETTER = regex.compile(r"[\p{L}\p{Co}⁊&]")


def plain(text: str) -> str:
    """Without the differences that no reader would search by."""
    return unicodedata.normalize("NFC", _UNSPOKEN.sub("", text.translate(_TYPOGRAPHY)))


def words_of(text: str) -> list[str]:
    """Words and numbers, with no punctuation, page marks or editor's brackets.

    >>> words_of("Mo[n]da, [113v] a’ 12 ſe-")
    ['Monda', "a'", '12', 'ſe']
    """
    if text.isascii() and text.isalpha():
        return [text[:KEY_LENGTH]]
    tokens = (token.text for token in tokenize(text) if token.kind <= Kind.NUMBER)
    return [word for token in tokens if (word := plain(token).rstrip("-")[:KEY_LENGTH])]


def unmarked(text: str) -> str:
    """
    >>> unmarked("Szőlőſ koͤʒ")
    'Szolos koz'
    """
    if text.isascii():
        return text
    return _MARKS.sub("", unicodedata.normalize("NFD", text)).translate(_SHAPES)


def count_letters(word: str) -> int:
    """
    >>> count_letters("koͤʒ'"), count_letters("12")
    (3, 0)
    """
    return len(word) if word.isalpha() else len(_LETTER.findall(word))
