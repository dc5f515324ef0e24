from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from antikva.jobs import queue
from antikva.jobs.models import Kind, Priority, Worker
from antikva.projects.access import Request, get_project
from antikva.projects.models import Role
from antikva.texts import uploads
from antikva.texts.access import get_text
from antikva.texts.forms import DetailsForm
from antikva.texts.models import Text


@require_safe
def text_list(request: Request, project_id: int) -> HttpResponse:
    project = get_project(request.user, project_id)
    texts = project.texts.visible().select_related("print__printer").order_by("pk")
    failures = {job.text_id: job for job in project.jobs.failed().exclude(text=None)}
    busy = any(not text.is_ready and text.pk not in failures for text in texts)
    context = {
        "project": project,
        "rows": [(text, failures.get(text.pk)) for text in texts],
        "busy": busy,
        "no_worker": busy and not Worker.objects.alive().exists(),
    }
    return render(request, "texts/list.html#texts" if request.htmx else "texts/list.html", context)


@require_POST
def add_sample(request: Request, project_id: int) -> HttpResponse:
    project = get_project(request.user, project_id, Role.ADMIN)
    title = _("Sample (composed for Antikva, not a real print)")
    uploads.add_text(project, uploads.SAMPLE.read_bytes(), by=request.user, title=title)
    return redirect("texts:list", project.pk)


def details(request: Request, text_id: int) -> HttpResponse:
    text = get_text(request.user, text_id, Role.ADMIN)
    initial = {"title": text.title, "printer": text.print.printer, "year": text.print.year}
    form = DetailsForm(request.POST or None, initial=initial)
    if form.is_valid():
        with Text.writing(text.pk) as locked:
            locked.title = form.cleaned_data["title"]
            text.print.printer = uploads.find_printer(text.project, form.cleaned_data["printer"])
            text.print.year = form.cleaned_data["year"]
            text.print.save()
            if text.print.printer != initial["printer"]:
                # Each printer has its own correspondences and rules.
                for pk in text.print.texts.ready().values_list("pk", flat=True):
                    queue.enqueue(Kind.NORMALIZE, text.project_id, pk, priority=Priority.OPEN_TEXT)
        return redirect("texts:list", text.project_id)
    context = {"project": text.project, "text": text, "form": form}
    return render(request, "texts/details.html", context)


@require_POST
def delete(request: Request, text_id: int) -> HttpResponse:
    text = get_text(request.user, text_id, Role.ADMIN)
    with Text.writing(text.pk) as locked:
        locked.deleted_at = timezone.now()
    messages.success(request, _("“%(title)s” was deleted.") % {"title": text.title})
    return redirect("texts:list", text.project_id)


@require_POST
def retry(request: Request, text_id: int) -> HttpResponse:
    text = get_text(request.user, text_id, Role.ADMIN)
    queue.retry(text.jobs.all())
    return redirect("texts:list", text.project_id)
