"""Lists that lead an editor to the places that matter."""

from collections import Counter, defaultdict
from typing import NamedTuple

from django.db.models import Count, F, Min, Q, QuerySet, Sum

from antikva.proofreading import concordance, units
from antikva.texts.models import Reading, Text

LENGTH = 50


class Work(NamedTuple):
    first: Reading
    occurrences: int
    expected_errors: float


class Inconsistency(NamedTuple):
    first: Reading
    forms: list[tuple[str, int]]


def work(text: Text) -> list[Work]:
    """Undecided forms, by the errors to expect in all their occurrences: the sum of 1 − p."""
    forms = text.readings.undecided().values_list("key")
    counted = forms.annotate(first=Min("token"), n=Count("pk"), errors=Sum(1 - F("p")))
    rows = list(counted.order_by("-errors", "first")[:LENGTH])
    readings = Reading.objects.in_bulk([first for _, first, _, _ in rows])
    return [Work(readings[first], n, errors) for _, first, n, errors in rows if first in readings]


def inconsistencies(texts: QuerySet[Text]) -> list[Inconsistency]:
    """Originals that people decided in different ways, capitals and punctuation aside."""
    taught = Reading.objects.teaching(imported=True).filter(text__in=texts.values_list("pk"))
    forms: defaultdict[str, Counter[str]] = defaultdict(Counter)
    example = {}
    for key, form, n, first in taught.values_list("key", "lesson").annotate(
        n=Count("pk"), first=Min("token")
    ):
        forms[key][form.lower()] += n
        example[key] = first
    mixed = sorted(
        (key for key in forms if len(forms[key]) > 1), key=lambda key: -forms[key].total()
    )
    readings = Reading.objects.in_bulk([example[key] for key in mixed])
    return [
        Inconsistency(readings[example[key]], forms[key].most_common())
        for key in mixed
        if example[key] in readings
    ]


def find(text: Text, word: str) -> tuple[list[concordance.Hit], bool]:
    """Units that read so in either layer, then ones that contain it; and whether there are more."""
    key = units.keys_of([" ".join(word.split())])[0]
    starts = text.readings.order_by("start").values_list("start", flat=True)
    exact = Q(key=key) | Q(form_key=key)
    found = list(starts.filter(exact)[: 2 * LENGTH + 1]) if key else []
    if key and len(found) < LENGTH:
        partial = starts.filter(Q(key__contains=key) | Q(form_key__contains=key)).exclude(exact)
        found += partial[: 2 * LENGTH + 1]
    return concordance.hits_at(text, found[: 2 * LENGTH]), len(found) > 2 * LENGTH
