import sys

from django.contrib.auth.decorators import login_not_required
from django.db import DatabaseError, InterfaceError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.views import defaults
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from antikva import broker
from antikva.jobs.models import Pulse, Worker
from antikva.outages import is_outage


@login_not_required
@never_cache
@require_safe
def healthz(request: HttpRequest) -> JsonResponse:
    """Editors need only the database, so it alone decides the status unless `?all` is asked."""
    parts = {"database": False, "broker": broker.is_reachable(), "worker": False}
    try:
        parts["worker"] = Worker.objects.alive().exists()
        Pulse.beat()
        parts["database"] = True
    except DatabaseError, InterfaceError:
        pass
    is_well = all(parts.values()) if "all" in request.GET else parts["database"]
    return JsonResponse(parts, status=200 if is_well else 503)


def server_error(request: HttpRequest) -> HttpResponse:
    """An outage is a 503, on which the editor's outbox keeps trying."""
    if is_outage(sys.exception()):
        return HttpResponse(render_to_string("503.html"), status=503, headers={"Retry-After": "5"})
    return defaults.server_error(request)
