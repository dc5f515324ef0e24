"""What the side panel tells about a unit's past."""

from datetime import datetime
from typing import NamedTuple

from django.db.models import Count, Exists, OuterRef, Prefetch, Q, QuerySet
from django.utils.translation import gettext as _

from antikva import prepared
from antikva.proofreading.models import Action, Comment, Decision, Method, TokenRevision
from antikva.texts.models import Reading, Text, Token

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


_activity = prepared.select(
    lambda text, start, stop: (
        Token.objects.filter(text=text, position__gte=start, position__lt=stop)
        .annotate(
            decided=Exists(Decision.objects.filter(token=OuterRef("pk"))),
            corrected=Exists(TokenRevision.objects.filter(token=OuterRef("pk"))),
            commented=Exists(Comment.objects.filter(token=OuterRef("pk"))),
        )
        .values_list("pk", "decided", "corrected", "commented")
    )
)
_lessons = prepared.select(
    lambda project, key, token: (
        Reading.objects.teaching(imported=True)
        .filter(text__in=Text.objects.visible().filter(project=project).values_list("pk"), key=key)
        .filter(Q(pk__lt=token) | Q(pk__gt=token))
        .values_list("lesson", "text")
        .annotate(n=Count("pk"))
    )
)


def tokens_with_a_past(reading: Reading) -> list[int]:
    """Most units that an editor comes to have none, and then nothing more need be asked."""
    return [
        pk for pk, *past in _activity(reading.text_id, reading.start, reading.stop) if any(past)
    ]


def events(tokens: list[int]) -> list[Event]:
    """Decisions, corrections and their reversals, the latest first."""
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
    # A corrected transcription has taken the words of a decision with no length away.
    gone = "" if decision.length else f"{decision.original} → "
    return gone + (decision.form or _("(dropped)"))


def elsewhere(reading: Reading) -> list[Elsewhere]:
    """How people decided the same original in other places, the commonest form first."""
    totals: dict[str, Elsewhere] = {}
    for form, text_id, n in _lessons(reading.text.project_id, reading.key, reading.pk):
        _form, here, everywhere = totals.get(form, (form, 0, 0))
        totals[form] = Elsewhere(form, here + n * (text_id == reading.text_id), everywhere + n)
    return sorted(totals.values(), key=lambda total: -total.in_project)


def threads(tokens: list[int]) -> QuerySet[Comment]:
    standing = Comment.objects.filter(action__undone=False).select_related("action__author")
    standing = standing.order_by("action__created_at")
    first = standing.filter(token__in=tokens, thread=None)
    return first.prefetch_related(Prefetch("replies", standing))
