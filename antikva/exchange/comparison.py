"""What a corrected transcription would change in a text."""

import unicodedata
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import Any

from antikva.exchange import matching
from antikva.exchange.matching import Change
from antikva.proofreading.models import Decision, TokenRevision
from antikva.texts import tokens
from antikva.texts.models import Text
from normalizer.formats import files
from normalizer.formats.entries import places
from normalizer.tokens import Kind, Token

MOST_CHANGES_SHOWN, MOST_AFFECTED_SHOWN, LONGEST_QUOTE = 200, 5000, 20


@dataclass
class Comparison:
    old: list[Token]
    ids: list[int]
    new: list[Token]
    # From old positions to new ones. The tokens that last are the unchanged and the corrected.
    unchanged: dict[int, int]
    lasting: dict[int, int]
    changes: list[Change]

    def change_at(self, position: int) -> Change:
        return self.changes[bisect_right(self.changes, position, key=lambda c: c.old.start) - 1]

    def nearest(self, position: int) -> int:
        """The new position that stands for an old one."""
        if position in self.lasting:
            return self.lasting[position]
        return min(self.change_at(position).new.start, len(self.new) - 1)


def holds(moves: dict[int, int], start: int, length: int) -> bool:
    """Whether those tokens are all still there, and still side by side."""
    first = moves.get(start)
    return first is not None and all(moves.get(start + n) == first + n for n in range(1, length))


def compare(text: Text, new: Sequence[Token]) -> Comparison:
    """A correction made in the editor stays, unless the file has changed that word too."""
    old, new = tokens.load(text), list(new)
    filed = _as_filed(text, old)
    now, wanted = _keys(old), _keys(new)
    unchanged = matching.match(now if filed is old else _keys(filed), wanted)
    for at, to in unchanged.items():
        if filed[at].text != old[at].text:
            new[to] = new[to]._replace(text=old[at].text, kind=old[at].kind)
    corrected = {
        at: to
        for before, after in matching.changes(unchanged, len(old), len(new))
        if len(before) == len(after)
        for at, to in zip(before, after, strict=True)
        if (old[at].kind is Kind.PAGE_MARK) == (new[to].kind is Kind.PAGE_MARK)
    }
    unchanged |= {at: to for at, to in corrected.items() if now[at] == wanted[to]}
    changes = matching.changes(unchanged, len(old), len(new))
    in_order = sorted(changes, key=lambda change: (change.old.start, change.old.stop))
    return Comparison(old, tokens.ids(text), new, unchanged, unchanged | corrected, in_order)


def _as_filed(text: Text, current: list[Token]) -> list[Token]:
    file = text.files.order_by("pk").last()
    if file is None or not TokenRevision.objects.filter(action__text=text).exists():
        return current
    filed = files.read(bytes(file.data), file.name).tokens
    return filed if len(filed) == len(current) else current


def _keys(listed: Sequence[Token]) -> list[str]:
    """Pages may be renumbered, and accents saved in another form."""
    mark = Kind.PAGE_MARK
    return ["[]" if t.kind is mark else unicodedata.normalize("NFC", t.text) for t in listed]


def undone_by(text: Text, comparison: Comparison) -> list[int]:
    """The current decisions that cannot be kept."""
    spans = text.decisions.current().order_by("token__position")
    return [
        pk
        for pk, start, length in spans.values_list("pk", "token__position", "length")
        if not holds(comparison.unchanged, start, length)
    ]


def summary(text: Text, comparison: Comparison) -> dict[str, Any]:
    """For the admin to see beforehand. `digest` tells whether it still holds later."""
    place = [":".join(str(part) for part in at if part) for at in places(comparison.old)]
    lost = undone_by(text, comparison)
    comments = [
        comment
        for comment in text.comments.filter(thread=None, action__undone=False)
        .select_related("token", "action__author")
        .order_by("token__position")
        if comment.token.position not in comparison.unchanged
    ]

    def row(position: int, length: int, *said: object) -> list[str]:
        reach = range(position, position + length)
        moved = [comparison.nearest(at) for at in (reach[0], reach[-1])]
        if reach[-1] not in comparison.lasting:
            moved[1] = comparison.change_at(reach[-1]).new.stop - 1
        now = range(moved[0], moved[1] + 1)
        quotes = _quote(comparison.old, reach), _quote(comparison.new, now)
        return [place[position], *quotes, *map(str, said)]

    shown = Decision.objects.filter(pk__in=lost[:MOST_AFFECTED_SHOWN]).order_by("token__position")
    digest = sha256(repr((lost, [c.pk for c in comments], comparison.changes)).encode())
    return {
        "digest": digest.hexdigest(),
        "unchanged": round(100 * len(comparison.unchanged) / len(comparison.old) - 0.499),
        "change_count": len(comparison.changes),
        "changes": list(_changes(comparison, place)),
        "kept": text.decisions.current().count() - len(lost),
        "lost_count": len(lost),
        "lost": [
            row(d.token.position, d.length, d.form, d.action.author)
            for d in shown.select_related("token", "action__author")
        ],
        "comments": [row(c.token.position, 1, c.body, c.action.author) for c in comments],
    }


def _changes(comparison: Comparison, place: list[str]) -> Iterator[list[str]]:
    for old, new in comparison.changes[:MOST_CHANGES_SHOWN]:
        before = _quote(comparison.old, range(max(old.start - 3, 0), old.start))
        quotes = _quote(comparison.old, old), _quote(comparison.new, new)
        yield [place[min(old.start, len(place) - 1)], before, *quotes]


def _quote(listed: Sequence[Token], positions: range) -> str:
    words = [listed[at].text[:60] for at in positions[:LONGEST_QUOTE]]
    return " ".join(words) + " …" * (len(positions) > LONGEST_QUOTE)
