from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from antikva.jobs import queue
from antikva.jobs.models import Job
from antikva.projects.access import Request, get_project
from antikva.projects.models import Role


@require_POST
def retry(request: Request, job_id: int) -> HttpResponse:
    job = get_object_or_404(Job, pk=job_id)
    project = get_project(request.user, job.project_id, Role.ADMIN)
    queue.retry(Job.objects.filter(pk=job.pk))
    return redirect("dashboard:overview", project.pk)
