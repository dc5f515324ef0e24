from django.http import HttpResponse

from antikva.projects.access import Request
from antikva.texts.access import get_text


def editor(request: Request, text_id: int) -> HttpResponse:
    return HttpResponse(get_text(request.user, text_id).title, content_type="text/plain")
