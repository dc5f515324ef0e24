from typing import Any

from django import template
from django.utils import formats

from antikva.search.models import Analysis
from antikva.search.words import words_of
from antikva.texts.models import Reading

register = template.Library()


@register.inclusion_tag("search/panel.html")
def analyses_of(reading: Reading) -> dict[str, Any]:
    """Those of all the unit's tokens, each with whether it is stale."""
    held = Analysis.objects.filter(
        token__text=reading.text_id, token__position__range=(reading.start, reading.stop - 1)
    )
    words = {(reading.token_id, *word) for word in enumerate(words_of(reading.form))}
    return {
        "analyses": [
            (each, (each.token_id, each.part, each.word) not in words)
            for each in held.order_by("token__position", "part")
        ]
    }


@register.filter
def grouped(number: float) -> str:
    return formats.number_format(number, force_grouping=True)
