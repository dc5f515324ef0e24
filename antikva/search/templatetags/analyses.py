from typing import Any

from django import template

from antikva import prepared
from antikva.search.models import Analysis
from antikva.search.words import words_of
from antikva.texts.models import Reading

register = template.Library()

_between = prepared.select(
    lambda text, start, stop: Analysis.objects.filter(
        token__text=text, token__position__gte=start, token__position__lt=stop
    ).order_by("token__position", "part")
)


@register.inclusion_tag("search/panel.html")
def analyses_of(reading: Reading) -> dict[str, Any]:
    """Those of all the unit's tokens, each with whether it is stale."""
    held = _between(reading.text_id, reading.start, reading.stop)
    words = {(reading.token_id, *word) for word in enumerate(words_of(reading.form))}
    return {"analyses": [(a, (a.token_id, a.part, a.word) not in words) for a in held]}
