"""Model versions, and what else the model is made from."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from antikva import downloads
from antikva.input_errors import describe
from antikva.learning import estimation, model_files, standing
from antikva.learning.forms import EditionForm
from antikva.learning.models import Course, Edition, OwnModel
from antikva.learning.scopes import Scope
from antikva.projects.access import Request, get_project
from antikva.projects.models import Project, Role
from antikva.texts.uploads import find_printer
from normalizer.errors import InputError

VERSIONS_ON_A_PAGE = 20


@require_POST
def reestimate(request: Request, project_id: int) -> HttpResponse:
    project = get_project(request.user, project_id, Role.ADMIN)
    _reestimate(request, project)
    page = "learning:versions" if "stay" in request.POST else "dashboard:overview"
    return redirect(page, project.pk)


@require_safe
def versions(request: Request, project_id: int) -> HttpResponse:
    project = get_project(request.user, project_id, Role.ADMIN)
    pages = Paginator(project.versions.order_by("-number"), VERSIONS_ON_A_PAGE)
    context = {
        "project": project,
        "page": pages.get_page(request.GET.get("page")),
        "standing": standing.of(project),
    }
    return render(request, "learning/versions.html" + "#list" * bool(request.htmx), context)


@require_safe
def version(request: Request, project_id: int, number: int) -> HttpResponse:
    project = get_project(request.user, project_id, Role.ADMIN)
    found = get_object_or_404(project.versions, number=number)
    context = {"project": project, "version": found, "sources": standing.sources(found)}
    return render(request, "learning/version.html", context)


@require_POST
def use_version(request: Request, project_id: int, number: int) -> HttpResponse:
    project = get_project(request.user, project_id, Role.ADMIN)
    estimation.go_to(
        project, get_object_or_404(project.versions, number=number) if number else None
    )
    messages.success(request, _("Undecided words are being ranked anew."))
    return redirect("learning:versions", project.pk)


def material(request: Request, project_id: int) -> HttpResponse:
    project = get_project(request.user, project_id, Role.ADMIN)
    form = EditionForm(request.POST, request.FILES) if request.method == "POST" else EditionForm()
    if form.is_valid():
        given = form.cleaned_data
        with transaction.atomic():
            project.editions.create(
                kind=given["kind"],
                name=given["file"].name[:300],
                data=given["data"],
                printer=find_printer(project, given["printer"]),
            )
            _reestimate(request, project)
        return redirect("learning:material", project.pk)
    editions = project.editions.filter(deleted_at=None).select_related("printer").defer("data")
    context = {
        "project": project,
        "form": form,
        "editions": editions.order_by("pk"),
        "own_model": OwnModel.objects.filter(project=project).defer("data").first(),
        "course": Course.of(project.pk),
    }
    return render(request, "learning/material.html", context)


@require_POST
def remove_edition(request: Request, edition_id: int) -> HttpResponse:
    edition = get_object_or_404(Edition.objects.defer("data"), pk=edition_id)
    project = get_project(request.user, edition.project_id, Role.ADMIN)
    with transaction.atomic():
        project.editions.filter(pk=edition.pk).update(deleted_at=timezone.now())
        _reestimate(request, project)
    return redirect("learning:material", project.pk)


@require_POST
def learn_from_imports(request: Request, project_id: int) -> HttpResponse:
    project = get_project(request.user, project_id, Role.ADMIN)
    with transaction.atomic():
        course = Course.locked(project.pk)
        course.learns_from_imports = "imports" in request.POST
        course.save()
        _reestimate(request, project)
    return redirect("learning:material", project.pk)


@require_POST
def own_model(request: Request, project_id: int) -> HttpResponse:
    project = get_project(request.user, project_id, Role.ADMIN)
    try:
        if "shipped" in request.POST:
            model_files.give_up(project)
        else:
            model_files.adopt(project, request.FILES.getlist("files")[:2], by=request.user)
        messages.success(request, _("Undecided words are being ranked anew."))
    except InputError as error:
        messages.error(request, describe(error))
    return redirect("learning:material", project.pk)


@require_safe
def download_model(request: Request, project_id: int) -> HttpResponse:
    project = get_project(request.user, project_id, Role.ADMIN)
    scope = Scope.named(project, request.GET.get("scope", ""))
    title = f"{scope.text or scope.printer or project} {_('model')}"
    return downloads.attachment(model_files.archive(scope), title, "zip")


def _reestimate(request: Request, project: Project) -> None:
    estimation.request(project)
    messages.success(request, _("The model is being re-estimated. Editors can go on working."))
