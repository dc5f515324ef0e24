"""Undo and redo. They change which decisions are current, never a decision itself."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import QuerySet

from antikva import bulk
from antikva.projects.models import User
from antikva.proofreading import comments, corrections, decisions, readings, units
from antikva.proofreading.commands import Outcome
from antikva.proofreading.models import Action, Decision
from antikva.texts.models import Text

REMEMBERED_ACTIONS = 300
DECISIONS_PER_TRANSACTION = 1000


class Span(NamedTuple):
    text_id: int
    start: int
    length: int
    id: int
    form: str | None
    replaces: list[int]

    @property
    def positions(self) -> range:
        return range(self.start, self.start + self.length)


def stacks(text: Text, user: User) -> dict[str, list[str]]:
    """The ids of what this person can undo and redo in the text, the next one last."""
    latest = text.actions.filter(author=user).order_by("-created_at")[:REMEMBERED_ACTIONS]
    undo: list[str] = []
    redo: list[str] = []
    for pk, kind, target, done in list(latest.values_list("pk", "kind", "target", "outcome__done"))[
        ::-1
    ]:
        if target is None and done != 0:
            undo, redo = [*undo, str(pk)], []
        elif target:
            undo, redo = ([a for a in stack if a != str(target)] for stack in (undo, redo))
            (redo if kind == Action.Kind.UNDO else undo).append(str(target))
    return {"undo": undo, "redo": redo}


def reverse(target: Action, undo: bool) -> Outcome:
    """What someone has changed since is left alone. Safe to run again if it was interrupted."""
    decisions.check_open(target.text)
    Action.objects.filter(pk=target.pk).update(undone=undo)
    if target.kind == Action.Kind.COMMENT:
        with Text.writing(target.text_id) as text:
            comments.settle(text, target.comment)
        return Outcome(done=1)
    if hasattr(target, "correction"):
        return corrections.reverse(target.correction, undo)
    outcome = Outcome()
    by_text = defaultdict(list)
    for span in _spans(target.decisions.all()):
        by_text[span.text_id].append(span)
    for text_id, spans in by_text.items():
        for batch in bulk.batches(spans, DECISIONS_PER_TRANSACTION):
            with Text.writing(text_id) as text:
                editable = not text.deleted_at and text.stage != Text.Stage.APPROVED
                done = (_undo if undo else _redo)(text, batch) if editable else 0
            outcome.done += done
            outcome.skipped += len(batch) - done
    return outcome


def _spans(chosen: QuerySet[Decision]) -> list[Span]:
    rows = chosen.order_by("pk")
    fields = ("text_id", "token__position", "length", "pk", "form", "replaces")
    return list(map(Span._make, rows.values_list(*fields)))


def _undo(text: Text, spans: Sequence[Span]) -> int:
    earlier = _spans(Decision.objects.filter(pk__in={pk for span in spans for pk in span.replaces}))
    positions = {at for span in (*spans, *earlier) for at in span.positions}
    found = units.slots(text.pk, positions)
    standing = [
        span
        for span in spans
        if {found[at].decision for at in span.positions} == {None if span.form is None else span.id}
    ]
    leaving = {span.id for span in standing}
    wanted = {pk for span in standing for pk in span.replaces}
    free = {*leaving, None}
    entering = [
        (span.id, [found[at] for at in span.positions])
        for span in earlier
        if span.id in wanted and all(found[at].decision in free for at in span.positions)
    ]
    decisions.hold(leaving, entering)
    readings.refresh(text, positions)
    return len(standing)


def _redo(text: Text, spans: Sequence[Span]) -> int:
    found = units.slots(text.pk, (at for span in spans for at in span.positions))
    possible = [
        span
        for span in spans
        if all(found[at].decision in (None, span.id, *span.replaces) for at in span.positions)
    ]
    leaving = {held for span in possible for at in span.positions if (held := found[at].decision)}
    entering = [
        (span.id, [found[at] for at in span.positions])
        for span in possible
        if span.form is not None
    ]
    decisions.hold(leaving, entering)
    readings.refresh(text, found)
    return len(possible)
