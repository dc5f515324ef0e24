"""From a text's decisions to the dashboard's figures."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from datetime import date
from typing import NamedTuple

from django.utils import timezone

from antikva.proofreading.models import Method
from antikva.texts.models import Text
from normalizer.letters import key

FIGURES = "checked accepted imported worked changed looks first_right five_right".split()  # noqa: SIM905

_STANDING = {Method.THRESHOLD.value: "accepted", Method.IMPORT.value: "imported"}
# A word decided with its other occurrences, or by threshold, was not looked at where it stands.
_LOOKED_AT = {Method.SINGLE.value, Method.LINE.value}


class Decided(NamedTuple):
    id: int
    token: int
    length: int
    original: str
    form: str | None
    proposed: str
    rank: int | None
    method: str
    model_version: int
    replaces: list[int]
    is_first: bool
    author: int
    undone: bool
    stands: bool
    day: date

    @property
    def reading(self) -> tuple[int, int, str | None]:
        return self.token, self.length, self.form


class Fix(NamedTuple):
    author_id: int
    day: date
    token_id: int
    original: str
    proposed: str
    form: str
    likeness: int


def load(text: Text) -> dict[int, Decided]:
    """Its decisions on words, oldest first, without those that were undone."""
    standing = set(text.decisions.current().values_list("pk", flat=True))
    fields = [*Decided._fields[:-4], "action__author", "action__undone", "action__created_at"]
    zone, found = timezone.get_default_timezone(), {}
    words = text.decisions.filter(is_word=True).order_by("pk")
    for *row, made_at in words.values_list(*fields).iterator(10_000):
        each = Decided(*row, row[0] in standing, made_at.astimezone(zone).date())  # type: ignore[call-arg]
        if each.stands or not each.undone:
            found[each.id] = each
    return found


def days_work(decided: Mapping[int, Decided]) -> dict[tuple[int, date, int], Counter[str]]:
    """By author, day and model version."""
    successors = {pk: each for each in decided.values() for pk in each.replaces}
    found: defaultdict[tuple[int, date, int], Counter[str]] = defaultdict(Counter)
    for each in decided.values():
        if each.form is None:
            continue
        figures, later = found[each.author, each.day, each.model_version], successors.get(each.id)
        is_checked = each.method not in _STANDING
        if each.stands:
            figures[_STANDING.get(each.method, "checked")] += 1
            figures["worked"] += is_checked
        elif is_checked and later and later.author != each.author:
            figures["worked"] += 1
            figures["changed"] += later.reading != each.reading
        if each.is_first and each.method in _LOOKED_AT:
            last = each
            while last.id in successors:
                last = successors[last.id]
            if last.form is not None:
                rank = _rank_of(last, offered_for=each)
                figures["looks"] += 1
                figures["first_right"] += rank == 1
                figures["five_right"] += rank is not None and rank <= 5
    return found


def _rank_of(last: Decided, offered_for: Decided) -> int | None:
    """The place that the unit's final form had at the first look.

    A word that was confirmed with its line, and then put right, was not right the first time.
    """
    if last.reading == offered_for.reading:
        return offered_for.rank
    if last.reading == offered_for._replace(form=offered_for.proposed).reading:
        return 1
    return None if last.rank == 1 else last.rank


def fixes(decided: Mapping[int, Decided]) -> Iterator[Fix]:
    """The checked units whose form is not what the model first proposed there."""
    for each in decided.values():
        if not each.stands or each.method in _STANDING or each.form is None:
            continue
        first = each
        while first.replaces and first.replaces[0] in decided:
            first = decided[first.replaces[0]]
        if first.method != Method.IMPORT and first.proposed != each.form:
            words = each.original, first.proposed, each.form
            yield Fix(each.author, each.day, each.token, *words, likeness(*words))


def likeness(original: str, proposed: str, form: str) -> int:
    """Capitals make no difference, unless they are what was corrected.

    >>> likeness("Fwl", "Föl", "Fül") == likeness("fwl", "föl", "fül")
    True
    >>> likeness("pal", "pál", "Pál") == likeness("pal", "Pál", "pál")
    False
    """
    if proposed.lower() != form.lower():
        proposed, form = proposed.lower(), form.lower()
    digest = hashlib.sha256(f"{key(original)}\t{proposed}\t{form}".encode()).digest()
    return int.from_bytes(digest[:6])
