"""Page images. Like everything in a project, only its members can fetch them."""

from django.contrib import messages
from django.http import HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_POST, require_safe

from antikva.projects.access import Request
from antikva.projects.models import Role
from antikva.texts import scans
from antikva.texts.access import get_text
from antikva.texts.models import Scan
lazy from normalizer.formats import images


@require_safe
def screen_lines(request: Request, text_id: int) -> HttpResponse:
    text = get_text(request.user, text_id)
    number = request.GET.get("screen", "")[:9]
    screen = get_object_or_404(text.screens, number=int(number) if number.isdecimal() else 1)
    found: dict[str, object] = {"lines": list(scans.lines(screen))}
    if "all" in request.GET:
        found["scans"] = [
            {"id": scan.pk, "name": scan.name, "isPlaced": bool(scan.token_id)}
            for scan in scans.in_order(text)
        ]
    return JsonResponse(found)


@require_safe
@cache_control(private=True, max_age=3600)
def image(request: Request, text_id: int, scan_id: int) -> HttpResponse:
    data = bytes(get_object_or_404(get_text(request.user, text_id).scans, pk=scan_id).data)
    if "small" in request.GET:
        data = images.for_browser(data, "", longest_side=450)
    return HttpResponse(data, content_type="image/jpeg")


@require_POST
def place(request: Request, text_id: int, scan_id: int) -> HttpResponse:
    label = request.POST.get("label", "").strip("[] ")
    if not scans.put(_get_scan(request, text_id, scan_id), label, "onwards" in request.POST):
        messages.error(request, _("The text has no page “%(label)s”.") % {"label": label[:30]})
    return _back(request, text_id)


@require_POST
def delete(request: Request, text_id: int, scan_id: int) -> HttpResponse:
    _get_scan(request, text_id, scan_id).delete()
    return _back(request, text_id)


def _get_scan(request: Request, text_id: int, scan_id: int) -> Scan:
    text = get_text(request.user, text_id, Role.ADMIN)
    return get_object_or_404(text.scans.defer("data"), pk=scan_id)


def _back(request: Request, text_id: int) -> HttpResponse:
    return redirect(reverse("exchange:images", args=[text_id], query=request.GET))
