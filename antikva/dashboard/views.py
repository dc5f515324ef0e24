from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from antikva import charts
from antikva.dashboard import activity, places, progress, quality, summaries
from antikva.dashboard.filters import Filter
from antikva.dashboard.models import Correction
from antikva.learning import standing
from antikva.projects.access import Request, get_project
from antikva.projects.models import Project, Role
from antikva.proofreading.places import number
from antikva.team.models import Assignment

PLACES_ON_A_PAGE = 50


@require_safe
def overview(request: Request, project_id: int) -> HttpResponse:
    project = get_project(request.user, project_id, Role.ADMIN)
    if request.htmx and summaries.runs(project).unfinished().exists():
        return HttpResponse(status=204)  # The page is waiting for figures still being counted.
    if wanted := request.GET.get("csv"):
        summaries.summarize_all(project.pk)  # A file cannot say that it is behind.
    is_current = bool(request.htmx) or summaries.catch_up(project)
    chosen = Filter(project, request.GET)
    totals = progress.totals(chosen)
    drawn = [
        progress.by_text(totals),
        progress.over_time(chosen),
        quality.learning_curve(chosen),
        quality.by_person(chosen),
        quality.commonest_corrections(chosen),
        quality.hardest_texts(chosen),
    ]
    if wanted:
        return charts.download(drawn, wanted)
    overall = progress.overall(chosen, totals)
    context = {
        "filter": chosen,
        "is_current": is_current,
        "charts": drawn,
        "totals": overall,
        "forecast": progress.forecast(chosen, overall.undecided),
        "has_work": any(text.undecided < text.units for text in chosen.all_texts),
        "has_team": len(chosen.people) > 1,
        "has_assigned": Assignment.objects.filter(text__project=project).exists(),
    }
    template = "dashboard/overview.html#figures" if request.htmx else "dashboard/overview.html"
    return render(request, template, context | _status(project))


@require_safe
def status(request: Request, project_id: int) -> HttpResponse:
    """The model and the jobs, which the page keeps asking for."""
    project = get_project(request.user, project_id, Role.ADMIN)
    return render(request, "dashboard/status.html", _status(project) | {"is_update": True})


@require_safe
def corrected_places(request: Request, project_id: int) -> HttpResponse:
    project = get_project(request.user, project_id, Role.ADMIN)
    chosen = Filter(project, request.GET)
    corrections = chosen.rows(Correction).order_by("text", "token_id")
    if like := number(request.GET, "like"):
        corrections = corrections.filter(likeness=like)
    page = Paginator(corrections, PLACES_ON_A_PAGE).get_page(request.GET.get("page"))
    context = {"project": project, "page": page, "places": places.in_context(list(page))}
    context["example"] = page[0] if like and page else None
    context["text"] = chosen.texts[0] if chosen.chosen("text") and chosen.texts else None
    return render(request, "dashboard/places.html", context)


def _status(project: Project) -> dict[str, object]:
    return {"project": project, "standing": standing.of(project), "jobs": activity.of(project)}
