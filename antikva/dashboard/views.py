from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from antikva.dashboard import figures
from antikva.jobs.models import Worker
from antikva.projects.access import Request, get_project
from antikva.projects.models import Role

RECENT_JOBS = 10


@require_safe
def overview(request: Request, project_id: int) -> HttpResponse:
    project = get_project(request.user, project_id, Role.ADMIN)
    jobs = project.jobs.filter(text__deleted_at=None).select_related("text").order_by("-pk")
    context = {
        "project": project,
        "texts": project.texts.visible().order_by("pk"),
        "editors": figures.by_editor(project),
        "accuracy": figures.by_version(project),
        "versions": project.versions.all().order_by("-number"),
        "jobs": dict.fromkeys([*jobs.failed(), *jobs[:RECENT_JOBS]]),
        "busy": jobs.unfinished().exists(),
        "worker_alive": Worker.objects.alive().exists(),
    }
    page = "dashboard/overview.html"
    return render(request, f"{page}#model" if request.htmx else page, context)
