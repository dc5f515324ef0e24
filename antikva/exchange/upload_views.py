"""Sending files, and the previews of new texts."""

from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from antikva.exchange import imports, previews, receiving, stored
from antikva.exchange.forms import UploadForm
from antikva.exchange.models import Upload
from antikva.jobs.models import Kind, Worker
from antikva.projects.access import Request, get_project
from antikva.projects.models import Project, Role
from antikva.proofreading.places import number
from normalizer.formats import signatures

# Each has several fields, and Django takes a thousand in a form.
SHOWN_AT_ONCE = 100


def upload(request: Request, project_id: int) -> HttpResponse:
    project = get_project(request.user, project_id, Role.ADMIN)
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if form.is_valid():
        receiving.receive(project, form.stored_files(project), by=request.user, typed=form.typed())
        return redirect("exchange:previews", project.pk)
    context = {"project": project, "form": form, "pending": _pending(request, project).exists()}
    return render(request, "exchange/upload.html", context)


@require_POST
def part(request: Request, project_id: int) -> HttpResponse:
    """The body is one part of a file. The first comes with the file's name and size."""
    project = get_project(request.user, project_id, Role.ADMIN)
    if "file" in request.GET:
        unclaimed = project.stored_files.filter(upload=None, exports=None)
        file = get_object_or_404(unclaimed, pk=number(request.GET, "file"))
    else:
        name, size = request.GET.get("name", ""), number(request.GET, "size")
        file = stored.begin(project.pk, name, size, request.body[: signatures.HEAD])
    stored.add_part(file, number(request.GET, "part"), request.body)
    return JsonResponse({"file": file.pk, "parts": stored.parts_wanted(file)})


def show_previews(request: Request, project_id: int) -> HttpResponse:
    project = get_project(request.user, project_id, Role.ADMIN)
    pending = _pending(request, project)
    if "corrects" in request.POST:
        return _as_correction(request, pending)
    if request.method == "POST":
        for shown in pending.filter(pk__in=ids(request, "shown")):
            if shown.preview and "add" in request.POST and shown.pk in ids(request, "chosen"):
                title = request.POST.get(f"title-{shown.pk}", "").replace("\0", "").strip()
                imports.accept(shown, previews.source(shown), title)
            else:
                discard(shown)
    listed = list(pending[:SHOWN_AT_ONCE])
    if not listed:
        return redirect("texts:list", project.pk)
    if request.method == "POST":
        return redirect("exchange:previews", project.pk)
    context = {"project": project, "rows": zip(listed, previews.warnings(listed), strict=True)}
    context["any_readable"] = any(upload.preview for upload in listed)
    return waiting(request, project, listed) or render(request, "exchange/previews.html", context)


def _as_correction(request: Request, pending: QuerySet[Upload]) -> HttpResponse:
    asked = dict(zip(("upload", "text"), request.POST["corrects"].split("-"), strict=False))
    upload = get_object_or_404(pending, pk=number(asked, "upload"))
    text = get_object_or_404(upload.project.texts.visible(), pk=number(asked, "text"))
    with transaction.atomic():
        upload.report(text_id=text.pk, preview={})
        receiving.hand_on(upload, Kind.PREVIEW)
    return redirect("exchange:correction", text.pk)


def waiting(request: Request, project: Project, uploads: list[Upload]) -> HttpResponse | None:
    """A page of progress while any is being worked on. It reloads when they are done."""
    if not any(upload.is_busy for upload in uploads):
        return HttpResponse(headers={"HX-Refresh": "true"}) if request.htmx else None
    context: dict[str, Any] = {"project": project, "uploads": uploads}
    context["no_worker"] = not Worker.objects.alive().exists()
    return render(request, "exchange/waiting.html" + "#progress" * bool(request.htmx), context)


def discard(upload: Upload) -> None:
    files = list(upload.files.all())
    upload.delete()
    stored.delete(files)


def ids(request: Request, name: str) -> list[int]:
    return [number({name: value}, name) for value in request.POST.getlist(name)]


def _pending(request: Request, project: Project) -> QuerySet[Upload]:
    own = project.uploads.filter(by=request.user, step=Upload.Step.PREVIEW, text=None)
    return own.select_related("job").order_by("pk")
