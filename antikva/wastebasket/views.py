from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from antikva.projects.access import Request, get_project
from antikva.projects.models import Role
from antikva.wastebasket import contents


@require_POST
def bring_back_text(request: Request, project_id: int, text_id: int) -> HttpResponse:
    project = get_project(request.user, project_id, Role.ADMIN)
    text = get_object_or_404(contents.texts_of(project), pk=text_id)
    contents.bring_back_text(text)
    return _back(request, text.title, project_id)


@require_POST
def bring_back_project(request: Request, project_id: int) -> HttpResponse:
    project = get_object_or_404(contents.projects_of(request.user, Role.READER), pk=project_id)
    if not contents.projects_of(request.user).filter(pk=project_id).exists():
        raise PermissionDenied
    contents.bring_back_project(project)
    return _back(request, project.name, project_id)


def _back(request: Request, name: str, project_id: int) -> HttpResponse:
    messages.success(request, _("“%(name)s” is back.") % {"name": name})
    return redirect("texts:list", project_id)
