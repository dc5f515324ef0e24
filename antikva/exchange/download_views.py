from contextlib import suppress

from django.contrib import messages
from django.http import FileResponse, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from antikva.downloads import attachment
from antikva.exchange import exports, stored
from antikva.exchange.forms import FORMATS
from antikva.exchange.models import Export
from antikva.exchange.upload_views import ids
from antikva.jobs.models import Worker
from antikva.projects.access import Request, get_project
from antikva.proofreading.places import number
from antikva.texts.access import get_text


def download(request: Request, project_id: int) -> HttpResponse:
    project = get_project(request.user, project_id)
    texts = list(project.texts.visible().order_by("pk"))
    only = number(request.GET, "text")
    ticked = {text.pk for text in texts if only in (0, text.pk)}
    if request.method == "POST":
        ticked, format = set(ids(request, "texts")), request.POST.get("format", "")
        chosen = [text for text in texts if text.is_ready and text.pk in ticked]
        if chosen and format in FORMATS:
            if sum(text.token_count for text in chosen) <= exports.AT_ONCE:
                with suppress(exports.NotReady):
                    data = exports.pack(chosen, format)
                    return attachment(data, *exports.name_of(chosen, format))
            return redirect("exchange:export", exports.request(chosen, format, by=request.user).pk)
        messages.error(request, _("Choose at least one text, and a format."))
    context = {
        "project": project,
        "texts": texts,
        "ticked": ticked,
        "formats": FORMATS,
        "recent": project.exports.filter(by=request.user).order_by("-pk")[:5],
    }
    return render(request, "exchange/download.html", context)


def _get_export(request: Request, export_id: int) -> Export:
    export = get_object_or_404(Export.objects.select_related("job"), pk=export_id)
    export.project = get_project(request.user, export.project_id)
    return export


@require_safe
def export(request: Request, export_id: int) -> HttpResponse:
    export = _get_export(request, export_id)
    no_worker = export.is_busy and not Worker.objects.alive().exists()
    context = {"project": export.project, "export": export, "no_worker": no_worker}
    return render(request, "exchange/export.html" + "#state" * bool(request.htmx), context)


@require_safe
def exported_file(request: Request, export_id: int) -> HttpResponse | FileResponse:
    export = _get_export(request, export_id)
    if export.file is None:
        return redirect("exchange:export", export.pk)
    return FileResponse(stored.open(export.file), as_attachment=True, filename=export.name)


@require_safe
def source_file(request: Request, text_id: int, file_id: int) -> HttpResponse:
    """An upload as it was sent."""
    file = get_object_or_404(get_text(request.user, text_id).files, pk=file_id)
    stem, _dot, extension = (file.name or "pasted.txt").rpartition(".")
    return attachment(bytes(file.data), stem or extension, extension if stem else "txt")
