"""Reading a CoNLL-U or emtsv file that an analyser has tagged."""

import re
import unicodedata
from collections.abc import Iterator
from operator import itemgetter
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from normalizer.formats import sheets

LONGEST_FIELD = 200

_CONLLU = ["id", "form", "lemma", "upos", "xpos", "feats", "head", "deprel", "deps", "misc"]
_EMTSV_NAMES = {"upostag": "upos", "xpostag": "xpos"}
_SAID = "lemma", "upos", "xpos", "feats"
_CONLLU_ID = re.compile(r"(\d{1,9})(?:([-.])(\d{1,9}))?")
_TOKEN_ID = re.compile(r"(?:^|\bTokenId=)(\d{1,15})(?=[,|]|$)")


class Word(NamedTuple):
    line: int
    form: str
    # The first token of its unit, if the analyser has handed that on.
    token_id: int | None
    # Lemma, part of speech, the analyser's own tag, and features.
    said: tuple[str, ...]


def read(data: bytes) -> list[Word]:
    """Raises ValidationError or InputError."""
    rows = [
        (line, cells)
        for line, cells in enumerate(sheets.read_rows(data), 1)
        # A comment has a space after its sign, or nothing beside it. The word # has neither.
        if any(cells) and not (cells[0][:1] == "#" and (cells[0] != "#" or not any(cells[1:])))
    ]
    for at, (_line, cells) in enumerate(rows[:20]):
        names = [_EMTSV_NAMES.get(cell.lower(), cell.lower()) for cell in cells]
        if "form" in names and not cells[0].isdigit():
            words = list(_words(rows[at + 1 :], names))
            break
        if _CONLLU_ID.fullmatch(cells[0]) and len(cells) >= len(_CONLLU):
            words = list(_words(_whole_words(rows[at:]), _CONLLU))
            break
    else:
        raise ValidationError(
            _(
                "This is neither CoNLL-U, with ten columns between tabs, nor emtsv, with a header"
                " that has “form”."
            )
        )
    if not any(any(word.said) for word in words):
        raise ValidationError(_("The file has no analyses. Have an analyser tag it first."))
    return words


def _words(rows: list[tuple[int, list[str]]], names: list[str]) -> Iterator[Word]:
    wanted = "form", "token_id" if "token_id" in names else "misc", *_SAID
    pick = itemgetter(*(names.index(name) if name in names else -1 for name in wanted))
    width = max(at for at, name in enumerate(names) if name in ("form", *_SAID))
    for line, cells in rows:
        if len(cells) <= width or any(cells[len(names) :]):
            message = _("Line %(line)s has %(found)s columns instead of %(wanted)s.")
            raise ValidationError(
                message % {"line": line, "found": len(cells), "wanted": len(names)}
            )
        padded = [*cells, *[""] * (len(names) - len(cells)), ""]
        form, ids, *said = (unicodedata.normalize("NFC", cell) for cell in pick(padded))
        token = _TOKEN_ID.search(ids)
        tidy = ("" if cell == "_" else " ".join(cell.split())[:LONGEST_FIELD] for cell in said)
        yield Word(line, form, int(token[1]) if token else None, tuple(tidy))


def _whole_words(rows: list[tuple[int, list[str]]]) -> list[tuple[int, list[str]]]:
    """A word that the analyser cut up gets its pieces' analyses, with + between them."""
    found: list[tuple[int, list[str]]] = []
    pieces = 0
    for line, cells in rows:
        if not (number := _CONLLU_ID.fullmatch(cells[0])):
            message = _("Line %(line)s should start with a word’s number, or with #.")
            raise ValidationError(message % {"line": line})
        if number[2] == ".":
            continue
        if pieces and len(whole := found[-1][1]) == len(cells) == len(_CONLLU):
            for at, sign in (2, "+"), (3, "+"), (4, "+"), (5, "|"):
                whole[at] = sign.join(cell for cell in (whole[at], cells[at]) if cell != "_")
            pieces -= 1
        else:
            found.append((line, list(cells)))
            pieces = int(number[3]) - int(number[1]) + 1 if number[2] else 0
    return found
