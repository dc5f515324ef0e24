from collections.abc import Callable
from typing import Any
from urllib.parse import urlencode

from django.contrib.auth import middleware
from django.http import HttpRequest, HttpResponse
from django.urls import reverse


class LoginRequiredMiddleware(middleware.LoginRequiredMiddleware):
    def handle_no_permission(self, request: HttpRequest, view_func: Callable[..., Any]) -> Any:
        """A plain redirect would put the login page inside an HTMX fragment."""
        htmx = getattr(request, "htmx", None)
        if not htmx:
            return super().handle_no_permission(request, view_func)
        query = urlencode({"next": htmx.current_url_abs_path or "/"})
        return HttpResponse(
            status=401, headers={"HX-Redirect": f"{reverse('projects:login')}?{query}"}
        )
