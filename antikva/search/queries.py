"""What a person types in the search field. It is matched as text, and never run."""

from typing import NamedTuple

import regex
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from antikva.search.words import plain

MOST_WORDS = 12
MOST_PATTERNS = 50
MOST_WILDCARD_PATTERNS = 6

WORD, LEMMA, POS, FEATURE, SPELT, LETTER = "word", "lemma", "pos", "feat", "spelt", "letter"
_FIELDS = {
    **{name: name for name in (LEMMA, POS, FEATURE, SPELT, LETTER)},
    **{"szótő": LEMMA, "szófaj": POS, "jegy": FEATURE, "írva": SPELT, "betű": LETTER},
}
_NAMED = regex.compile(r"(\p{L}+):(.+)")
# A bracket at the end is punctuation unless it closes one in the word: letter:k=x(ksz).
_AROUND = regex.compile(r"""^[„“”"«»(,.;:!…]+|(?:[„“”"«»,.;:!…]|(?<!\w\(\w+)\))+$""")
_FOREIGN = regex.compile(r"[^\p{L}\p{M}\p{Co}\p{N}⁊&'*?-]")


class Condition(NamedTuple):
    field: str
    # Any one of them will do.
    patterns: tuple[str, ...]


# For each word of the phrase, all that must hold of it.
Query = list[list[Condition]]


def parse(typed: str) -> Query:
    """Raises ValidationError, with a message that says what to type instead.

    >>> [[tuple(each) for each in word] for word in parse("„föl|fel * -ség+pos:NOUN,”")]
    [[('word', ('föl', 'fel'))], [], [('word', ('*ség',)), ('pos', ('NOUN',))]]
    """
    words = regex.sub(r"\s*([|+])\s*", r"\1", typed).split()
    pieces = [piece for word in words if (piece := _AROUND.sub("", word)) not in ("", "/", "–")]
    if len(pieces) > MOST_WORDS:
        raise ValidationError(_("A phrase may have %(limit)s words.") % {"limit": MOST_WORDS})
    conditions = [list(map(_condition, piece.split("+"))) for piece in pieces]
    query = [[each for each in word if each != (WORD, ("*",))] for word in conditions]
    if not any(query):
        raise ValidationError(_("This would find every word. Type at least one letter."))
    patterns = [pattern for word in query for each in word for pattern in each.patterns]
    with_wildcards = sum("*" in pattern or "?" in pattern for pattern in patterns)
    if len(patterns) > MOST_PATTERNS or with_wildcards > MOST_WILDCARD_PATTERNS:
        message = _("A query may have %(most)s alternatives, %(wild)s of them with * or ?.")
        raise ValidationError(message % {"most": MOST_PATTERNS, "wild": MOST_WILDCARD_PATTERNS})
    return query


def _condition(typed: str) -> Condition:
    field = WORD
    if named := _NAMED.fullmatch(typed):
        if not (field := _FIELDS.get(plain(named[1]).lower(), "")):
            message = _("“%(name)s:” is not known. Use lemma:, pos:, feat:, spelt: or letter:.")
            raise ValidationError(message % {"name": named[1]})
        typed = named[2]
    patterns = tuple(_pattern(field, each) for each in typed.split("|"))
    if not all(patterns):
        raise ValidationError(_("Something must stand on both sides of | and of +."))
    return Condition(field, patterns)


def _pattern(field: str, typed: str) -> str:
    if field in (POS, FEATURE):
        return typed
    if field == LETTER:
        if not regex.fullmatch(r"\p{L}+=[^=]+", pattern := "=".join(map(plain, typed.split("=")))):
            raise ValidationError(_("Give the modern letter and its spelling: letter:ö=ew."))
        return pattern.lower()
    # A grammar writes an ending as -ség, and a prefix as meg-.
    pattern = regex.sub(r"\*+", "*", regex.sub(r"^-(?=.)|(?<=.)-$", "*", plain(typed)))
    if field == SPELT:
        return pattern.replace("_", " ")
    if field == WORD and (sign := _FOREIGN.search(pattern) or regex.search("=", typed)):
        message = _("“%(sign)s” cannot stand in a word. Use ? for one letter, and * for any.")
        raise ValidationError(message % {"sign": sign[0]})
    return pattern
