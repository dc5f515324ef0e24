"""What the side panel tells about a unit's past."""

from datetime import datetime
from typing import NamedTuple

from django.db.models import Count, Prefetch, QuerySet
from django.utils.translation import gettext as _

from antikva.proofreading.models import Action, Comment, Decision, Method, TokenRevision
from antikva.texts.models import Reading, Text

LATEST_EVENTS = 20


class Event(NamedTuple):
    at: datetime
    author: str
    what: str
    how: str
    undone: bool = False


class Elsewhere(NamedTuple):
    form: str
    in_text: int
    in_project: int


def _tokens(reading: Reading) -> list[int]:
    held = reading.text.tokens.filter(position__range=(reading.start, reading.stop - 1))
    return list(held.values_list("pk", flat=True))


def events(reading: Reading) -> list[Event]:
    """Decisions, corrections and their reversals, the latest first."""
    tokens = _tokens(reading)
    decided = Decision.objects.filter(token__in=tokens).select_related("action__author")
    corrected = TokenRevision.objects.filter(token__in=tokens).select_related("action__author")
    changes = [(d.action, _describe(d), str(Method(d.method).label)) for d in decided]
    changes += [(r.action, f"{r.before} → {r.after}", _("transcription")) for r in corrected]
    found = [Event(a.created_at, str(a.author), what, how, a.undone) for a, what, how in changes]
    subjects = {action.pk: what for action, what, _how in changes}
    for reversal in Action.objects.filter(target__in=subjects).select_related("author"):
        how = _("undone") if reversal.kind == Action.Kind.UNDO else _("redone")
        what = subjects[reversal.target_id]  # type: ignore[index]
        found.append(Event(reversal.created_at, str(reversal.author), what, how))
    return sorted(found, reverse=True)[:LATEST_EVENTS]


def _describe(decision: Decision) -> str:
    if decision.form is None:
        return _("(reopened)")
    return decision.form or _("(dropped)")


def elsewhere(reading: Reading) -> list[Elsewhere]:
    """How people decided the same original in other places, the commonest form first."""
    texts = Text.objects.visible().filter(project=reading.text.project_id).values_list("pk")
    others = Reading.objects.teaching(imported=True).filter(text__in=texts, key=reading.key)
    rows = others.exclude(pk=reading.pk).values_list("lesson", "text").annotate(n=Count("pk"))
    totals: dict[str, Elsewhere] = {}
    for form, text_id, n in rows:
        _form, here, everywhere = totals.get(form, (form, 0, 0))
        totals[form] = Elsewhere(form, here + n * (text_id == reading.text_id), everywhere + n)
    return sorted(totals.values(), key=lambda total: -total.in_project)


def threads(reading: Reading) -> QuerySet[Comment]:
    standing = Comment.objects.filter(action__undone=False).select_related("action__author")
    standing = standing.order_by("action__created_at")
    first = standing.filter(token__in=_tokens(reading), thread=None)
    return first.prefetch_related(Prefetch("replies", standing))
