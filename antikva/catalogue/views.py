"""The catalogue's list, and changing many prints at once."""

from collections.abc import Sequence

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.core.paginator import Paginator
from django.db import transaction
from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from antikva import downloads
from antikva.catalogue import entries, printers, sheet
from antikva.catalogue.alphabet import sort_key
from antikva.catalogue.entries import Entry
from antikva.catalogue.filters import CatalogueFilter
from antikva.catalogue.forms import FIELDS, PrintFields
from antikva.projects.access import Request, get_project
from antikva.projects.models import Role

PAGE_SIZE = 200
IN_BULK = [name for name in FIELDS if name not in ("rmny", "title")]


@require_safe
def catalogue(request: Request, project_id: int) -> HttpResponse:
    project = get_project(request.user, project_id)
    listed, form = entries.listed(project), CatalogueFilter(request.GET)
    order = request.GET.get("order", "rmny")
    chosen = entries.ordered(form.choose(listed), order) if form.is_valid() else []
    if (kind := request.GET.get("download")) and form.is_valid():
        return downloads.spreadsheet(sheet.write(project, chosen), _("Catalogue"), kind)
    headings = {name: FIELDS[name].label for name in list(FIELDS)[:7]}
    context = {
        "project": project,
        "filter": form,
        "selects": form.selects(listed),
        "page": Paginator(chosen, PAGE_SIZE).get_page(request.GET.get("page")),
        "listed": len(listed),
        "headings": {**headings, "extent": _("Extent"), "texts": _("Texts")},
        "order": order,
        "bulk": [field for field in PrintFields(auto_id=False) if field.name in IN_BULK],
        "suggestions": suggestions(listed),
    }
    return render(request, "catalogue/list.html", context)


def suggestions(listed: Sequence[Entry]) -> dict[str, list[str]]:
    """What each field already holds, by the id of its list."""
    facets = {"authors": "author", "places": "place", "printers": "printer", "genres": "genre"}
    found = {
        name: {value for entry in listed for value in entry.facet(facet)}
        for name, facet in (facets | {"reasons": "left_out"}).items()
    }
    found["reasons"] |= {
        _("a dictionary or a grammar"),
        _("a reprint"),
        _("like another print of the corpus"),
        _("only small fragments survive"),
        _("no copy is accessible"),
    }
    return {name: sorted(values - {""}, key=sort_key) for name, values in found.items()}


@require_POST
def edit_in_bulk(request: Request, project_id: int) -> HttpResponse:
    project = get_project(request.user, project_id, Role.ADMIN)
    ticked, name = set(request.POST.getlist("prints")), request.POST.get("field", "")
    chosen = [entry for entry in entries.listed(project) if str(entry.print.pk) in ticked]
    try:
        if not chosen or name not in IN_BULK:
            raise ValidationError(_("Tick the prints to change, and choose a field."))
        value = FIELDS[name].clean(FIELDS[name].widget.value_from_datadict(request.POST, {}, name))
    except ValidationError as error:
        messages.error(request, " ".join(error.messages))
    else:
        with transaction.atomic():
            for entry in chosen:
                entries.save(entry, {name: value})
        messages.success(request, _("Prints changed: %(count)s.") % {"count": len(chosen)})
    return redirect(reverse("catalogue:list", args=[project.pk], query=request.GET))


def merge_printers(request: Request, project_id: int) -> HttpResponse:
    project = get_project(request.user, project_id, Role.ADMIN)
    listed = Q(prints__in=entries.prints_of(project))
    counted = project.printers.annotate(count=Count("prints", filter=listed))
    known = sorted(counted, key=lambda printer: sort_key(printer.name))
    if request.method == "POST":
        ticked = [printer for printer in known if str(printer.pk) in request.POST.getlist("merge")]
        try:
            if not ticked:
                raise ValidationError(_("Tick the spellings to merge."))
            name = FIELDS["printer"].clean(request.POST.get("name"))
            name = name or max(ticked, key=lambda printer: (printer.count, len(printer.name))).name
            namesakes = [p for p in known if p.name.casefold() == name.casefold()]
            printers.merge(project, list(dict.fromkeys([*ticked, *namesakes])), name)
            messages.success(request, _("They are now one printer, %(name)s.") % {"name": name})
        except ValidationError as error:
            messages.error(request, " ".join(error.messages))
        return redirect(request.path)
    context = {"project": project, "printers": known, "alike": printers.alike(known)}
    return render(request, "catalogue/printers.html", context)
