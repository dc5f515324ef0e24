"""How well the model proposes, and how well people's decisions hold."""

from django.db.models import Count, Min, Sum
from django.urls import reverse
from django.utils.translation import gettext as _

from antikva.charts import Cell, Chart, Link
from antikva.dashboard.filters import Filter
from antikva.dashboard.models import Correction, DaysWork

ROWS = 100
ROWS_DRAWN = 10
# With fewer first looks, a text's error rate says little, so such texts come last.
ENOUGH_LOOKS = 50


def learning_curve(chosen: Filter) -> Chart:
    work = chosen.rows(DaysWork).filter(looks__gt=0).values_list("model_version")
    rows = work.annotate(Sum("looks"), Sum("first_right"), Sum("five_right"))
    return Chart(
        "learning-curve",
        _("The learning curve"),
        [
            _("Model version"),
            _("Units"),
            _("First candidate right, %"),
            _("Among the first five, %"),
        ],
        [
            [version or _("Base model"), looks, _percent(first, looks), _percent(five, looks)]
            for version, looks, first, five in rows.order_by("model_version")
        ],
        series=[2, 3],
        kind="line",
        unit="%",
        note=_(
            "The ranking as a person first saw it. Units decided with their other occurrences,"
            " accepted by threshold or imported are left out."
        ),
    )


def commonest_corrections(chosen: Filter) -> Chart:
    counted = chosen.rows(Correction).values_list("likeness").annotate(n=Count("*"), one=Min("pk"))
    found = list(counted.order_by("-n", "one")[:ROWS])
    examples = Correction.objects.in_bulk([pk for _likeness, _n, pk in found])
    rows: list[list[Cell]] = []
    for likeness, n, pk in found:
        if each := examples.get(pk):
            label = f"{each.proposed or '∅'} → {each.form or '∅'}"
            rows.append([Link(label, _places(chosen, like=likeness)), each.original, n])
    return Chart(
        "corrections",
        _("The commonest corrections"),
        [_("Proposed → decided"), _("In the print"), _("Places")],
        rows,
        series=[2],
        kind="bars",
        note=_("Choose one to see its places."),
        rows_drawn=ROWS_DRAWN,
    )


def hardest_texts(chosen: Filter) -> Chart:
    work = chosen.rows(DaysWork).filter(looks__gt=0).values_list("text")
    counted = work.annotate(Sum("looks"), Sum("first_right")).order_by("text")
    found = sorted(counted, key=lambda row: (row[1] < ENOUGH_LOOKS, row[2] / row[1]))
    titles = {text.pk: text.title for text in chosen.texts}
    return Chart(
        "hardest",
        _("The hardest texts"),
        [_("Text"), _("Units"), _("First candidate wrong, %")],
        [
            [Link(titles[pk], _places(chosen, text=pk)), looks, _percent(looks - right, looks)]
            for pk, looks, right in found[:ROWS]
            if pk in titles
        ],
        series=[2],
        kind="bars",
        unit="%",
        note=_("How often the first candidate was wrong. Choose a text to see where."),
        rows_drawn=ROWS_DRAWN,
    )


def by_person(chosen: Filter) -> Chart:
    work = chosen.rows(DaysWork).values_list("author")
    counted = work.annotate(Sum("worked"), Sum("accepted"), Sum("changed"))
    return Chart(
        "by-person",
        _("Each person’s work"),
        [
            _("Person"),
            _("Checked"),
            _("Accepted by threshold"),
            _("Changed in review"),
            _("Changed in review, %"),
        ],
        [
            [chosen.people.get(pk, "–"), worked, accepted, changed, _percent(changed, worked)]
            for pk, worked, accepted, changed in counted.order_by("-worked__sum", "author")
            if worked or accepted
        ],
        series=[1, 2, 3],
        kind="bars",
        note=_("In units. Changed in review: someone else later gave a checked unit another form."),
        rows_drawn=ROWS_DRAWN,
        table_is_open=True,
    )


def _percent(part: int, whole: int) -> float | None:
    return round(100 * part / whole, 1) if whole else None


def _places(chosen: Filter, **more: int) -> str:
    query = {name: value for name, value in chosen.cleaned_data.items() if value} | more
    return reverse("dashboard:places", args=[chosen.project.pk], query=query)
