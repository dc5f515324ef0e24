"""One print: its details, its texts and their excerpts."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from antikva.catalogue import entries, excerpts, sheet
from antikva.catalogue.entries import Entry
from antikva.catalogue.forms import FIELDS, PrintForm
from antikva.catalogue.views import suggestions
from antikva.projects.access import Request, get_project
from antikva.projects.models import Role, User
from antikva.proofreading.places import number
from antikva.texts.access import get_text
from antikva.texts.models import Print


def get_entry(user: User, print_id: int, role: Role = Role.READER) -> Entry:
    project = get_project(user, get_object_or_404(Print, pk=print_id).project_id, role)
    for entry in entries.listed(project, [print_id]):
        return entry
    raise Http404


def add(request: Request, project_id: int) -> HttpResponse:
    project = get_project(request.user, project_id, Role.ADMIN)
    return _page(request, Entry(Print(project=project)))


def details(request: Request, print_id: int) -> HttpResponse:
    entry = get_entry(request.user, print_id)
    if request.method == "POST" and not entry.print.project.may_administer:
        raise PermissionDenied
    return _page(request, entry)


def _page(request: Request, entry: Entry) -> HttpResponse:
    project, form = entry.print.project, PrintForm(entry, request.POST or None)
    if form.is_valid():
        with transaction.atomic():
            entries.save(entry, form.changes())
        messages.success(request, _("The print was saved."))
        return redirect("catalogue:print", entry.print.pk)
    listed, values = entries.listed(project), entry.values()
    others = [other for other in listed if other.print.pk != entry.print.pk]
    context = {
        "project": project,
        "entry": entry,
        "form": form,
        "facts": {field.label: sheet.shown(name, values[name]) for name, field in FIELDS.items()},
        "suggestions": suggestions(listed),
        # Those that no numbered print has claimed come first.
        "other_texts": [
            (text, other.print.rmny)
            for other in sorted(others, key=lambda other: bool(other.print.rmny))
            for text in other.texts
        ],
    }
    return render(request, "catalogue/print.html", context)


@require_POST
def attach(request: Request, print_id: int) -> HttpResponse:
    entry = get_entry(request.user, print_id, Role.ADMIN)
    text = get_object_or_404(entry.print.project.texts.visible(), pk=number(request.POST, "text"))
    entries.attach(text, entry)
    return redirect("catalogue:print", print_id)


@require_POST
def remove(request: Request, print_id: int) -> HttpResponse:
    entry = get_entry(request.user, print_id, Role.ADMIN)
    if entry.texts:
        messages.error(request, _("First move this print’s texts to another, or delete them."))
        return redirect("catalogue:print", print_id)
    entries.remove(entry)
    messages.success(request, _("“%(title)s” was deleted.") % {"title": entry.name})
    return redirect("catalogue:list", entry.print.project_id)


def list_excerpts(request: Request, text_id: int) -> HttpResponse:
    text = get_text(request.user, text_id, Role.ADMIN)
    pages = excerpts.pages_of(text)
    # A bound form gets no initial rows, or it would pass over those that were left as they were.
    given = request.POST or None
    initial = None if given else list(text.excerpts.values("first_page", "last_page", "author"))
    forms = excerpts.ExcerptForms(given, initial=initial, form_kwargs={"pages": pages})
    if forms.is_valid():
        excerpts.replace(text, forms.excerpts())
        if "more" in request.POST:
            return redirect(request.path)
        return redirect("catalogue:print", text.print_id)
    [entry] = entries.listed(text.project, [text.print_id])
    context = {
        "project": text.project,
        "text": text,
        "forms": forms,
        "pages": pages,
        "suggestions": {"pages": pages, "authors": entry.authors},
    }
    return render(request, "catalogue/excerpts.html", context)
