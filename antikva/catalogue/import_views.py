"""Importing the catalogue: a preview first, which carries the table on to the confirmation."""

import msgspec
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from antikva.catalogue import importing, sheet
from antikva.input_errors import describe
from antikva.projects.access import Request, get_project
from antikva.projects.models import Project, Role
from normalizer.errors import InputError
from normalizer.formats import sheets


def import_sheet(request: Request, project_id: int) -> HttpResponse:
    project = get_project(request.user, project_id, Role.ADMIN)
    context: dict[str, object] = {"project": project}
    if request.method == "POST":
        try:
            table = _table(request)
            read = sheet.read(table)
        except InputError as error:
            messages.error(request, describe(error))
        except ValidationError as error:
            messages.error(request, error.message)
        else:
            with transaction.atomic():
                # A second click must find the prints that the first one added.
                Project.objects.select_for_update(no_key=True).get(pk=project.pk)
                plan = importing.plan(project, read)
                if request.POST.get("digest") == plan.digest and not plan.faults:
                    message = _("Prints added: %(added)s. Changed: %(changed)s.")
                    messages.success(
                        request, message % {"added": plan.added, "changed": plan.changed}
                    )
                    plan.carry_out()
                    return redirect("catalogue:list", project.pk)
            if "digest" in request.POST:
                messages.warning(request, _("The catalogue has changed meanwhile. Look again."))
            context |= {"plan": plan, "table": msgspec.json.encode(table).decode()}
    return render(request, "catalogue/import.html", context)


def _table(request: Request) -> list[list[str]]:
    if file := request.FILES.get("file"):
        if (file.size or 0) > sheet.MAX_MEGABYTES * 2**20:
            raise InputError("too_large", megabytes=sheet.MAX_MEGABYTES)
        return sheets.read_rows(file.read())
    try:
        return msgspec.json.decode(request.POST.get("table", ""), type=list[list[str]])
    except msgspec.DecodeError as error:
        raise ValidationError(_("Choose a file.")) from error
