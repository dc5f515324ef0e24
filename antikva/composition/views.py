from collections.abc import Iterator, Sequence

from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from antikva import charts, downloads
from antikva.catalogue import entries
from antikva.catalogue.filters import FACETS, UNKNOWN
from antikva.catalogue.print_views import get_entry
from antikva.charts import Chart, Link
from antikva.composition import figures, sampling
from antikva.composition.figures import Figures
from antikva.composition.models import SamplingRules
from antikva.projects.access import Request, get_project
from antikva.projects.models import Project
from antikva.search.corpus import parts_of
from antikva.search.results import by_what

BARS_DRAWN = 20


class RulesForm(forms.ModelForm):
    class Meta:
        model = SamplingRules
        fields = ["words", "percent", "places", "years", "each_author"]


@require_safe
def composition(request: Request, project_id: int) -> HttpResponse:
    project = get_project(request.user, project_id)
    listed = entries.listed(project)
    found = figures.by_facet(listed, parts_of(project, listed))
    measures = {"prints": _("Prints"), "words": _("Words"), "letters": _("Letters")}
    measure = asked if (asked := request.GET.get("of", "")) in measures else "prints"
    drawn = [_chart(project, facet, found[facet], measure) for facet in figures.FACETS]
    if name := request.GET.get("csv"):
        return charts.download(drawn, name)
    if kind := request.GET.get("download"):
        rows = [[c.columns[0], str(row[0]), *row[1:]] for c in drawn for row in c.rows]
        heading = [_("Grouped by"), _("Group"), *drawn[0].columns[1:]]
        return downloads.spreadsheet([heading, *rows], _("Composition"), kind)  # type: ignore[list-item]
    context = {
        "project": project,
        "total": found[""][""],
        "charts": drawn,
        "measures": measures,
        "measure": measure,
    }
    return render(request, "composition/charts.html", context)


def _chart(project: Project, facet: str, found: dict[str, Figures], measure: str) -> Chart:
    def label(value: str) -> Link | str:
        if facet == "year" and not value:
            return _("unknown")
        query = {"since": value, "until": value} if facet == "year" else {facet: value or UNKNOWN}
        return Link(
            value or _("unknown"), reverse("catalogue:list", args=[project.pk], query=query)
        )

    heading = str(FACETS.get(facet, _("Year")))
    rows = figures.in_order(facet, found, measure)
    shared = _(
        "A print with several authors counts under each. So do its words, unless its excerpts"
        " name their authors."
    )
    return Chart(
        f"by-{facet}",
        by_what(facet),
        columns=[heading, _("Prints in the corpus"), _("Listed only"), _("Words"), _("Letters")],
        rows=[[label(value), *vars(each).values()] for value, each in rows],
        series={"prints": [1, 2], "words": [3], "letters": [4]}[measure],
        kind="columns" if facet == "year" else "bars",
        stacked=True,
        note=shared if facet == "author" else "",
        rows_drawn=None if facet == "year" else BARS_DRAWN,
    )


def sampling_page(request: Request, project_id: int) -> HttpResponse:
    project = get_project(request.user, project_id)
    if request.method == "POST" and not project.may_administer:
        raise PermissionDenied
    form = RulesForm(request.POST or None, instance=SamplingRules.of(project))
    if form.is_valid():
        form.save()
        messages.success(request, _("The thresholds were saved."))
        return redirect(request.path)
    listed, rules = entries.ordered(entries.listed(project), "rmny"), SamplingRules.of(project)
    samples = sampling.samples(listed, parts_of(project, listed), rules)
    samples.sort(key=lambda sample: sample.status)
    if kind := request.GET.get("download"):
        return downloads.spreadsheet(_rows(samples), _("Sampling"), kind)
    context = {
        "project": project,
        "form": form,
        "rules": rules,
        "headings": _headings(),
        "samples": samples,
        "holding": sum(sample.status is sampling.Status.HOLDS for sample in samples),
        "unexplained": sum(
            not (e.texts or e.print.left_out or e.print.survival == e.print.Survival.LOST)
            for e in listed
        ),
        "alike": list(sampling.alike(listed, rules.years)),
    }
    return render(request, "composition/sampling.html", context)


def _headings() -> list[str]:
    return [_("Sample size"), _("Share of the print"), _("Places in the print"), _("Authors")]


def _rows(samples: Sequence[sampling.Sample]) -> Iterator[list[str | int | None]]:
    yield [_("RMNy"), _("Title"), _("Words"), _("Pages"), *_headings()]
    for sample in samples:
        said = [finding.said for finding in sample.findings]
        yield [sample.entry.print.rmny, sample.entry.title, sample.words, sample.pages, *said]


@require_safe
def verdict(request: Request, print_id: int) -> HttpResponse:
    entry = get_entry(request.user, print_id)
    project = entry.print.project
    sample = sampling.Sample(entry, parts_of(project, [entry]), SamplingRules.of(project))
    context = {"findings": zip(_headings(), sample.findings, strict=True)}
    return render(request, "composition/sampling.html#verdict", context)
