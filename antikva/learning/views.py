from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from antikva.jobs import queue
from antikva.jobs.models import Kind, Priority
from antikva.projects.access import Request, get_project
from antikva.projects.models import Role


@require_POST
def reestimate(request: Request, project_id: int) -> HttpResponse:
    project = get_project(request.user, project_id, Role.ADMIN)
    queue.enqueue(Kind.REESTIMATE, project.pk, priority=Priority.NEW_TEXT)
    messages.success(request, _("The model is being re-estimated. Editors can go on working."))
    return redirect("dashboard:overview", project.pk)
