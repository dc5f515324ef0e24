"""Running heads, page numbers, signatures and catchwords, on pages that do not mark them.

Most transcribers leave their regions untyped. A line is taken out of the text only on evidence
that running text seldom gives: its place at the head or foot, and what the other pages have.
"""

import re
from collections.abc import Iterator, Sequence

from rapidfuzz.distance import Indel

from normalizer.letters import bare

_PAGE_NUMBER = re.compile(r"\d{1,4}\.?")
# A gathering's letter and a leaf's number: *A ij*, *Bb.3.*
_SIGNATURE = re.compile(r"([A-Za-z]{1,3}?)[ .]*((?i:i{0,3}[ij]|iv|vi{0,2}j?)|[1-8])?\.?(?: +|$)")
_LONGEST_HEAD, _LONGEST_CATCHWORD = 6, 2
# A head may be printed, or recognized, a little differently each time.
_SAME_HEAD = 0.85


def find(pages: Sequence[Sequence[str]]) -> list[dict[int, str]]:
    """For each page of lines, TEI's name for those that are no part of the running text.

    >>> find([["MATE", "az ſe-", "A ij", "tét"], ["2", "MATE", "tét vala", "ott"]])
    [{0: 'header', 3: 'catch', 2: 'sig'}, {0: 'pageNum', 1: 'header'}]
    """
    found = [dict(_head(pages, number)) for number in range(len(pages))]
    for number, lines in enumerate(pages):
        following = pages[number + 1] if number + 1 < len(pages) else []
        opening = next((x for at, x in enumerate(following) if at not in found[number + 1]), "")
        found[number] |= _foot(lines, opening)
    return found


def _head(pages: Sequence[Sequence[str]], number: int) -> Iterator[tuple[int, str]]:
    """Left and right pages often have heads of their own, so each is compared two pages on too."""
    near = [pages[n] for n in range(max(number - 2, 0), min(number + 3, len(pages))) if n != number]
    others = [_letters(lines[_top(lines)]) for lines in near if len(lines) > 1]
    lines = pages[number]
    if len(lines) < 2:
        return
    top = _top(lines)
    if top:
        yield 0, "pageNum"
    head = _letters(lines[top])
    is_repeated = any(Indel.normalized_similarity(head, other) >= _SAME_HEAD for other in others)
    if len(head) > 2 and len(lines[top].split()) <= _LONGEST_HEAD and is_repeated:
        yield top, "header"
        if not top and _PAGE_NUMBER.fullmatch(lines[1]):
            yield 1, "pageNum"


def _top(lines: Sequence[str]) -> int:
    return 1 if _PAGE_NUMBER.fullmatch(lines[0]) else 0


def _foot(lines: Sequence[str], opening: str) -> dict[int, str]:
    """A catchword repeats the next page's opening. It may share its line with the signature."""
    found: dict[int, str] = {}
    for at in range(len(lines) - 1, max(len(lines) - 3, 0), -1):
        line = lines[at]
        rest = _after_signature(line)
        if "catch" not in found.values() and (_catches(line, opening) or _catches(rest, opening)):
            found[at] = "catch"
        elif not rest:
            found[at] = "sig"
        else:
            break
    return found


def _after_signature(line: str) -> str:
    """*A* alone is the article too, and *ki* a word: a signature repeats one letter, and counts."""
    found = _SIGNATURE.match(line)
    if not found or not found[2] or len(set(found[1].lower())) > 1:
        return line
    return line[found.end() :] if found.start(2) > found.end(1) or found[2].isdigit() else line


def _catches(line: str, opening: str) -> bool:
    letters = _letters(line)
    is_short = len(line.split()) <= _LONGEST_CATCHWORD
    return is_short and len(letters) > 1 and _letters(opening).startswith(letters)


def _letters(line: str) -> str:
    return "".join(filter(str.isalpha, bare(line[:200]).lower()))
