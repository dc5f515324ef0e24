"""How far the work has come, and how long the rest will take."""

from datetime import date, timedelta
from itertools import accumulate
from math import ceil
from typing import NamedTuple

from django.db.models import Min, Sum
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from antikva.charts import Cell, Chart, Link
from antikva.dashboard.filters import Filter, TextTotals
from antikva.dashboard.models import DaysWork

PACE_DAYS = 28
LONGEST_FORECAST = timedelta(days=20 * 365)
TEXTS_DRAWN = 15

_STATES = ("checked", "accepted", "imported")


class Totals(NamedTuple):
    checked: int
    accepted: int
    imported: int
    undecided: int


class Forecast(NamedTuple):
    units_a_day: float
    days: int
    end: date | None


def totals(chosen: Filter) -> dict[TextTotals, Totals]:
    """What is undecided belongs to no person and no day, so only the texts narrow it."""
    if not chosen.narrows_work:
        return {t: Totals(t.checked, t.accepted, t.imported, t.undecided) for t in chosen.texts}
    rows = chosen.rows(DaysWork).values_list("text").annotate(*(Sum(state) for state in _STATES))
    done = {pk: figures for pk, *figures in rows}
    return {t: Totals._make([*done[t.pk], t.undecided]) for t in chosen.texts if t.pk in done}


def overall(chosen: Filter, by_text: dict[TextTotals, Totals]) -> Totals:
    done = (sum(getattr(each, state) for each in by_text.values()) for state in _STATES)
    return Totals._make([*done, sum(text.undecided for text in chosen.texts)])


def forecast(chosen: Filter, undecided: int) -> Forecast | None:
    """At the pace of checking over the period's last four weeks, days off included."""
    today = timezone.localdate()
    last = min(chosen.chosen("until") or today, today)
    work = chosen.rows(DaysWork).filter(checked__gt=0)
    if (began := work.aggregate(first=Min("day"))["first"]) is None:
        return None
    days = min(PACE_DAYS, (last - began).days + 1)
    recent = work.filter(day__gt=last - timedelta(days)).aggregate(units=Sum("checked"))["units"]
    if not recent or days < 1:
        return None
    left = ceil(undecided * days / recent)
    end = today + timedelta(left) if left < LONGEST_FORECAST.days else None
    return Forecast(recent / days, left, end)


def by_text(figures: dict[TextTotals, Totals]) -> Chart:
    def order(text: TextTotals) -> tuple[bool, bool]:
        return not text.undecided, text.undecided == text.units

    def row(text: TextTotals) -> list[Cell]:
        return [Link(text.title, reverse("proofreading:editor", args=[text.pk])), *figures[text]]

    return Chart(
        "by-text",
        _("Progress by text"),
        [_("Text"), *_state_names(), _("Undecided")],
        list(map(row, sorted(figures, key=order))),
        kind="bars",
        stacked=True,
        note=_("In units. Texts that are under way come first."),
        rows_drawn=TEXTS_DRAWN,
    )


def over_time(chosen: Filter) -> Chart:
    rows = chosen.rows(DaysWork).values_list("day").annotate(*(Sum(state) for state in _STATES))
    on_day = {day: figures for day, *figures in rows if any(figures)}
    days = []
    if on_day:
        # From the day before, so that the first day's work is a rise and not a lone point.
        before = min(on_day) - timedelta(1)
        days = [before + timedelta(n) for n in range((max(on_day) - before).days + 1)]
    columns = zip(*(on_day.get(day, (0, 0, 0)) for day in days), strict=True)
    return Chart(
        "over-time",
        _("Progress over time"),
        [_("Day"), *_state_names()],
        list(zip(map(date.isoformat, days), *map(accumulate, columns), strict=True)),
        kind="line",
        note=_("Running totals of units, by the day of the decision that now stands."),
    )


def _state_names() -> list[str]:
    return [_("Checked by a person"), _("Accepted by threshold"), _("Imported")]
