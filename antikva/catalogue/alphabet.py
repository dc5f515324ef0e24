"""The Hungarian alphabet and its order, as the Academy's spelling rules give it."""

import re
import unicodedata

from normalizer.letters import bare

# A long vowel sorts with its short one, and ö and ü are letters of their own.
ORDER = "a b c cs d dz dzs e f g gy h i j k l ly m n ny o ö p q r s sz t ty u ü v w x y z zs"
_DIGRAPH = "dzs|cs|dz|gy|ly|ny|sz|ty|zs"
_LONG_DIGRAPH = "ddzs|ccs|ddz|ggy|lly|nny|ssz|tty|zzs"
_SORTED = re.compile(f"{_LONG_DIGRAPH}|{_DIGRAPH}")
_SOUND = re.compile(rf"{_LONG_DIGRAPH}|{_DIGRAPH}|([bcdfghjklmnprstvz])\1|.")
_UMLAUT = re.compile("([ou])[\u0308\u030b\u0364]")


class _Ranks(dict[int, str]):
    """Spaces and signs count for nothing, and letters of other alphabets come last."""

    def __missing__(self, code: int) -> str:
        plain = bare(chr(code))
        if not plain.isalnum():
            return ""
        return _RANKS.get(plain) or (plain if plain.isascii() else "\x7f" + plain)


_RANKS = {letter: chr(ord("A") + rank) for rank, letter in enumerate(ORDER.split())}
_SINGLE = _Ranks({ord(letter): rank for letter, rank in _RANKS.items() if len(letter) == 1})
_SHAPES = str.maketrans("ſʒ", "sz")


def sort_key(text: str) -> str:
    """Its code points are in Hungarian order.

    >>> words = "Zsolt öl zúg olt kaszt kassza kas csak cukor ír irat kór Kor kor kaſtély"
    >>> " ".join(sorted(words.split(), key=sort_key))
    'cukor csak ír irat kas kaſtély kassza kaszt kor Kor kór olt öl zúg Zsolt'
    """
    marked = unicodedata.normalize("NFD", text.lower()).translate(_SHAPES)
    letters = _UMLAUT.sub(lambda found: "ö" if found[1] == "o" else "ü", marked)
    ranks: list[str] = []
    reached = 0
    for found in _SORTED.finditer(letters):
        digraph = found[0]
        rank = _RANKS.get(digraph) or 2 * _RANKS[digraph[1:]]
        ranks += letters[reached : found.start()].translate(_SINGLE), rank
        reached = found.end()
    ranks.append(letters[reached:].translate(_SINGLE))
    capitals = "" if text.islower() else "\1" + text.swapcase()
    return f"{''.join(ranks)}\1{marked}{capitals}"


def sounds(word: str) -> list[str]:
    """The letters of a modern word in lower case, each long consonant as one.

    >>> sounds("asszonnyal"), sounds("lett")
    (['a', 'ssz', 'o', 'nny', 'a', 'l'], ['l', 'e', 'tt'])
    """
    return [found[0] for found in _SOUND.finditer(word)]


def loosely(text: str) -> str:
    """What is left when case, accents, signs and spacing are ignored.

    >>> loosely(" Szerző(k): RMNy-szám")
    'szerzo k rmny szam'
    """
    return " ".join(re.findall(r"[^\W_]+", bare(text.casefold())))
