from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from antikva.jobs import queue
from antikva.jobs.models import Job
from antikva.projects.access import Request, get_project
from antikva.projects.models import Role


@require_POST
def retry(request: Request, job_id: int) -> HttpResponse:
    job = _get_job(request, job_id)
    queue.retry(job.with_its_like())
    return _back(job)


@require_POST
def cancel(request: Request, job_id: int) -> HttpResponse:
    job = _get_job(request, job_id)
    queue.cancel(job)
    return _back(job)


def _get_job(request: Request, job_id: int) -> Job:
    job = get_object_or_404(Job, pk=job_id)
    get_project(request.user, job.project_id, Role.ADMIN)
    return job


def _back(job: Job) -> HttpResponse:
    return redirect(reverse("dashboard:overview", args=[job.project_id]) + "#jobs")
