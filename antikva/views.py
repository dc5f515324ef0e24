from django.contrib.auth.decorators import login_not_required
from django.db import DatabaseError
from django.http import HttpRequest, JsonResponse
from django.views.decorators.http import require_safe

from antikva.jobs.models import Worker


@login_not_required
@require_safe
def healthz(request: HttpRequest) -> JsonResponse:
    """Editors can work without a worker, so only the database decides the status."""
    try:
        return JsonResponse({"database": True, "worker": Worker.objects.alive().exists()})
    except DatabaseError:
        return JsonResponse({"database": False, "worker": False}, status=503)
