"""Accepting what the model is sure of: what it would take, and how wrong it turned out."""

import random
from math import sqrt
from typing import NamedTuple

from django.db.models import Count, F, Q, Sum

from antikva.proofreading import concordance
from antikva.proofreading.models import Action, Method
from antikva.texts.models import State, Text

THRESHOLDS = (0.999, 0.995, 0.99, 0.98, 0.95, 0.9)
SAMPLE_SIZE = 100
Z_95 = 1.96


class Preview(NamedTuple):
    threshold: float
    units: int
    expected_errors: float

    @property
    def percent(self) -> float:
        return round(100 * self.threshold, 1)


class Measurement(NamedTuple):
    checked: int
    wrong: int
    percent: float
    low: float
    high: float


def preview(text: Text) -> list[Preview]:
    sums = {}
    for n, threshold in enumerate(THRESHOLDS):
        taken = Q(p__gte=threshold)
        sums[f"units{n}"] = Count("pk", filter=taken)
        sums[f"errors{n}"] = Sum(1 - F("p"), filter=taken, default=0.0)  # type: ignore[assignment]
    found = text.readings.undecided().aggregate(**sums)
    return [Preview(t, found[f"units{n}"], found[f"errors{n}"]) for n, t in enumerate(THRESHOLDS)]


def sample(text: Text) -> list[concordance.Hit]:
    starts = list(text.readings.filter(state=State.ACCEPTED).values_list("start", flat=True))
    return concordance.hits_at(text, sorted(random.sample(starts, min(SAMPLE_SIZE, len(starts)))))


def measurement(text: Text) -> Measurement | None:
    """Over the samples since the latest acceptance, which changed what they are drawn from."""
    accepted = (
        text.actions.filter(kind=Action.Kind.ACCEPT, undone=False).order_by("created_at").last()
    )
    if accepted is None:
        return None
    later = text.actions.filter(undone=False, created_at__gt=accepted.created_at)
    checked = text.decisions.filter(method=Method.SAMPLE, action__in=later)
    if not (total := checked.count()):
        return None
    wrong = checked.exclude(form=F("proposed")).count()
    return Measurement(total, wrong, 100 * wrong / total, *interval(wrong, total))


def interval(wrong: int, checked: int) -> tuple[float, float]:
    """Wilson's 95% confidence interval for the error rate, in percent.

    >>> [round(end, 1) for end in (*interval(0, 100), *interval(5, 100))]
    [0.0, 3.7, 2.2, 11.2]
    """
    centre = wrong + Z_95**2 / 2
    reach = Z_95 * sqrt(wrong * (checked - wrong) / checked + Z_95**2 / 4)
    scale = 100 / (checked + Z_95**2)
    return max(0.0, scale * (centre - reach)), scale * (centre + reach)
