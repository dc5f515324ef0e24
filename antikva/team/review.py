"""What deserves a reviewer's look."""

from collections.abc import Sequence
from typing import Any

from django.db.models import F

from antikva.proofreading import concordance, lists
from antikva.proofreading.models import Decision
from antikva.texts.models import Mark, Reading, State, Text


def findings(text: Text) -> dict[str, Any]:
    """Four lists. Those that may be long are querysets, to be read a page at a time."""
    readings = text.readings.order_by("start")
    marked = readings.alias(uncertain=F("marks").bitand(Mark.UNCERTAIN.value))
    threads = text.comments.filter(is_open=True).select_related("token", "action__author")
    return {
        "overrides": readings.filter(state=State.OVERRIDDEN),
        "uncertain": marked.filter(uncertain__gt=0),
        "comments": threads.order_by("token__position"),
        "inconsistencies": lists.inconsistencies(Text.objects.filter(pk=text.pk)),
    }


def in_context(text: Text, readings: Sequence[Reading]) -> list[tuple[concordance.Hit, str]]:
    """Each unit among its neighbours, with the form that was on offer when it was first decided."""
    hits = concordance.hits_at(text, [reading.start for reading in readings])
    firsts = Decision.objects.filter(token__in=[r.token_id for r in readings], is_first=True)
    proposed = dict(firsts.order_by("pk").values_list("token", "proposed"))
    return [(hit, proposed.get(hit.unit.tokens[0].id, "")) for hit in hits]
