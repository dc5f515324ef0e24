"""Cut a transcription into tokens without losing a code point."""

from collections.abc import Iterator, Sequence
from enum import IntEnum
from typing import NamedTuple

import regex


class Kind(IntEnum):
    WORD = 1
    NUMBER = 2
    PUNCTUATION = 3
    PAGE_MARK = 4


class Token(NamedTuple):
    text: str
    kind: Kind
    before: str
    start: int
    line: int


HYPHENS = "-=¬\u2010\u2011\u2e17\u00ad"
APOSTROPHES = "'\u2019\u02bc"

# Private-use characters are the special letters of medievalists' fonts; ⁊ and & spell a word.
_LETTER = r"[\p{L}\p{M}\p{Co}⁊&]"
_SUPPLIED = rf"\[{_LETTER}{{1,12}}\]"
_WORD = rf"""
    (?: [{APOSTROPHES}](?=\p{{L}}(?!{_LETTER}|[{APOSTROPHES}]))  # 's
      | {_SUPPLIED}(?={_LETTER}) )?
    {_LETTER}++
    (?: [{APOSTROPHES}]{_LETTER}*+ | {_SUPPLIED}{_LETTER}*+ | [{HYPHENS}\p{{Cf}}]{_LETTER}++ )*+
    (?: [{HYPHENS}](?=[^\S\r\n]*+(?:[\r\n\[]|\Z)) )?
"""
_PAGE_MARK = r"\[(?:(?:fol|f|p)\.\ ?)?(?:[A-Za-z]{0,3}\d{1,4}[rvab]?|[A-Z][rv](?=\](?!\p{L})))\]"
_HAS_LETTER = regex.compile(_LETTER)
_TOKEN = regex.compile(
    rf"""([\s\ufeff\u200b]*+)
    (?: ({_PAGE_MARK}) | ({_WORD}) | (\p{{N}}++(?:[{HYPHENS}]?{_LETTER}++)?) | (\S) | \Z )""",
    regex.VERBOSE,
)


def line_breaks(space: str) -> int:
    r"""Count line ends of any system.

    >>> line_breaks(" \r\n\r\n"), line_breaks("\r")
    (2, 1)
    """
    return space.count("\n") + space.count("\r") - space.count("\r\n")


def tokenize(text: str) -> list[Token]:
    r"""Words keep their marks, apostrophes and hyphens, also the hyphen at a line's end.

    >>> [token.text for token in tokenize("a' ſe-\ntét [113v] mellʼet, 12.")]
    ["a'", 'ſe-', 'tét', '[113v]', 'mellʼet', ',', '12', '.']
    """
    tokens = []
    start, line = 0, 1
    for before, page_mark, word, number, punctuation in _TOKEN.findall(text):
        if word:
            found, kind = word, Kind.WORD
        elif punctuation:
            found, kind = punctuation, Kind.PUNCTUATION
        elif number:
            found, kind = number, Kind.NUMBER
        elif page_mark:
            found, kind = page_mark, Kind.PAGE_MARK
        else:
            break
        if before and before != " ":
            line += line_breaks(before)
        start += len(before)
        tokens.append(Token(found, kind, before, start, line))
        start += len(found)
    return tokens


def one_a_line(lines: Sequence[str]) -> list[Token]:
    """A token for each line of a word list that is not blank, whatever the line holds."""
    tokens = []
    before, start = "", 0
    for number, line in enumerate(lines, 1):
        if text := line.strip():
            indent = line.index(text)
            kind = Kind.WORD if _HAS_LETTER.search(text) else Kind.PUNCTUATION
            tokens.append(Token(text, kind, before + line[:indent], start + indent, number))
            before = line[indent + len(text) :] + "\n"
        else:
            before += line + "\n"
        start += len(line) + 1
    return tokens


def pages(tokens: Sequence[Token]) -> Iterator[str]:
    """Each token's page. A mark opens the page that it names; before the first there is none.

    >>> list(pages(tokenize("vala [113v] az")))
    ['', '113v', '113v']
    """
    page = ""
    for token in tokens:
        if token.kind is Kind.PAGE_MARK:
            page = token.text[1:-1]
        yield page
