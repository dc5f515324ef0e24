from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from antikva.projects.access import Request, get_project
from antikva.projects.forms import ProjectForm
from antikva.projects.models import Project, Role


def home(request: Request) -> HttpResponse:
    form = ProjectForm(request.POST if request.method == "POST" else None)
    if form.is_bound and not request.user.is_owner:
        raise PermissionDenied
    if form.is_valid():
        with transaction.atomic():
            project = form.save()
            project.memberships.create(user=request.user, role=Role.ADMIN)
        return redirect("texts:list", project.pk)
    projects = Project.objects.of(request.user).order_by("name")
    return render(request, "projects/home.html", {"projects": projects, "form": form})


def settings(request: Request, project_id: int) -> HttpResponse:
    project = get_project(request.user, project_id, Role.ADMIN)
    form = ProjectForm(request.POST or None, instance=project)
    if form.is_valid():
        form.save()
        messages.success(request, _("Saved."))
        return redirect("projects:settings", project.pk)
    return render(request, "projects/settings.html", {"project": project, "form": form})


@require_POST
def delete(request: Request, project_id: int) -> HttpResponse:
    project = get_project(request.user, project_id, Role.ADMIN)
    project.deleted_at = timezone.now()
    project.save(update_fields=["deleted_at"])
    messages.success(request, _("“%(name)s” was deleted.") % {"name": project.name})
    return redirect("projects:home")
