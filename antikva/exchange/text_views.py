"""What can be uploaded to a text that is already there: a corrected transcription, and images."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from antikva.exchange import receiving, revisions
from antikva.exchange.forms import FilesForm
from antikva.exchange.models import Upload
from antikva.exchange.upload_views import discard, ids, waiting
from antikva.projects.access import Request
from antikva.projects.models import Role
from antikva.texts import scans
from antikva.texts.access import get_text

IMAGES_PER_PAGE = 30


def correction(request: Request, text_id: int) -> HttpResponse:
    text = get_text(request.user, text_id, Role.ADMIN)
    pending = text.uploads.exclude(step=Upload.Step.IMAGES).select_related("job").order_by("pk")
    is_sending = request.method == "POST" and "shown" not in request.POST
    form = FilesForm(request.POST, request.FILES) if is_sending else FilesForm()
    if form.is_valid() and revisions.is_open(text):
        files = form.stored_files(text.project)
        receiving.receive(text.project, files, by=request.user, correcting=text)
        return redirect(request.path)
    for shown in pending.filter(pk__in=ids(request, "shown")):
        if "apply" in request.POST and shown.preview:
            revisions.accept(shown)
        elif not shown.is_busy:
            discard(shown)
        return redirect(request.path + "?applied" * ("apply" in request.POST))
    listed = list(pending[:1])
    if response := waiting(request, text.project, listed):
        return response
    if "applied" in request.GET and not listed:
        messages.success(request, _("The corrected transcription is in place."))
        return redirect("texts:list", text.project_id)
    context = {
        "project": text.project,
        "text": text,
        "form": form,
        "upload": listed[0] if listed else None,
        "is_open": revisions.is_open(text),
        "files": text.files.defer("data").select_related("uploaded_by").order_by("-pk"),
    }
    return render(request, "exchange/correction.html", context)


def images(request: Request, text_id: int) -> HttpResponse:
    text = get_text(request.user, text_id, Role.ADMIN)
    sent = text.uploads.filter(step=Upload.Step.IMAGES).select_related("job").order_by("pk")
    form = FilesForm(request.POST, request.FILES) if request.method == "POST" else FilesForm()
    if form.is_valid():
        sent.filter(files=None).delete()
        receiving.receive_images(text, form.stored_files(text.project), by=request.user)
        return redirect(request.path)
    if response := waiting(request, text.project, list(sent)):
        return response
    context = {
        "project": text.project,
        "text": text,
        "form": form,
        "faults": [message for upload in sent for message in upload.messages],
        "page": Paginator(scans.in_order(text), IMAGES_PER_PAGE).get_page(request.GET.get("page")),
        "labels": text.pages.order_by("start").values_list("label", flat=True),
    }
    return render(request, "exchange/images.html", context)
