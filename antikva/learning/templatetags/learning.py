from django import template
from django.utils.formats import number_format

from antikva.learning import rules
from antikva.learning.models import RULE_KINDS

register = template.Library()
register.filter("letters", rules.shown)


@register.filter
def rule_name(kind: str) -> str:
    return str(RULE_KINDS[kind])


@register.filter
def percent(p: float) -> str:
    return f"{number_format(round(100 * p, 1), 1)}%"
