"""The owner's page. An archive holds every project, so no project's admin may have it."""

from django.http import FileResponse, Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from antikva import home
from antikva.backups import schedule, shelf
from antikva.projects.access import Request, check_owner


@require_safe
def backups(request: Request) -> HttpResponse:
    check_owner(request)
    context = {
        "busy": schedule.is_busy(),
        "backups": shelf.backups(),
        "folder": home.backups(),
        "failed": schedule.failed.is_set(),
    }
    return render(request, f"backups/list.html{'#shelf' if request.htmx else ''}", context)


@require_POST
def make(request: Request) -> HttpResponse:
    check_owner(request)
    schedule.start_one()
    return redirect("backups:list")


@never_cache
@require_safe
def download(request: Request, name: str) -> FileResponse:
    check_owner(request)
    for backup in shelf.backups():
        if backup.path.name == name:
            return FileResponse(backup.path.open("rb"), as_attachment=True)
    raise Http404
