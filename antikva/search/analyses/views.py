import numpy as np
from django.contrib import messages
from django.core.exceptions import PermissionDenied, ValidationError
from django.core.files.uploadedfile import UploadedFile
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from antikva.input_errors import describe
from antikva.projects.access import Request, get_project
from antikva.projects.models import Project
from antikva.proofreading.places import number
from antikva.search import shelf
from antikva.search.analyses import files, importing
from antikva.search.models import Analysis
from antikva.texts.models import Text
from normalizer.errors import InputError
from normalizer.formats.sheets import MAX_MEGABYTES


def analyses(request: Request, project_id: int) -> HttpResponse:
    project = get_project(request.user, project_id)
    texts = project.texts.ready().order_by("pk")
    if request.method == "POST":
        if not project.may_administer:
            raise PermissionDenied
        pk = number(request.POST, "text")
        chosen = get_object_or_404(project.texts.visible(), pk=pk) if pk else None
        for file in request.FILES.getlist("files"):
            _import(request, project, chosen, file)
        return redirect(request.path)
    counted = Analysis.objects.filter(text__in=texts.values("pk")).values_list("text")
    stored = dict(counted.annotate(Count("text")))
    analysed = [text for text in texts if text.pk in stored]
    words, rows = shelf.current(project, analysed), []
    for text in analysed:
        tags = words[text.pk].normalized["tag"]
        fresh = int(np.count_nonzero(tags))
        rows.append((text, len(tags), fresh, stored[text.pk] - fresh))
    context = {"project": project, "texts": texts, "rows": rows, "carried": None}
    return render(request, "search/analyses.html", context)


def _import(request: Request, project: Project, text: Text | None, file: UploadedFile) -> None:
    try:
        words = files.read(file.read(MAX_MEGABYTES * 2**20 + 1))
        text = text or importing.text_named_by(project, words)
        count = importing.attach(text, words, "changed" in request.POST)
    except InputError as error:
        messages.error(request, f"{file.name}: {describe(error)}")
    except ValidationError as error:
        messages.error(request, f"{file.name}: {error.message}")
    else:
        message = _("“%(title)s” now has analyses for %(count)s words.")
        messages.success(request, message % {"title": text.title, "count": count})
