"""The editor's page, and what it sends and fetches as it goes."""

import msgspec
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from antikva import prepared
from antikva.projects.access import Request
from antikva.projects.models import Role
from antikva.proofreading import actions, history, keyboard, places, reversals, screens
from antikva.proofreading.commands import Command, Refused
from antikva.texts.access import get_text
from antikva.texts.models import Mark, Reading, Screen, Text, Token

_commands = msgspec.json.Decoder(Command)
_screens = prepared.select(lambda text, number: Screen.objects.filter(text=text, number=number))
_tokens = prepared.select(lambda text, pk: Token.objects.filter(text=text, pk=pk))
_readings_up_to = prepared.select(
    lambda text, at: Reading.objects.filter(text=text, start__lte=at).order_by("-start")[:1]
)


def may_edit(text: Text) -> bool:
    return text.project.may_edit and text.stage != Text.Stage.APPROVED


def reading_at(text: Text, token_id: int) -> Reading:
    token = prepared.one_or_404(_tokens(text.pk, token_id))
    reading: Reading = prepared.one_or_404(_readings_up_to(text.pk, token.position))
    reading.text = text
    if reading.token_id == token.pk:
        reading.token = token
    return reading


@never_cache
@require_safe
def editor(request: Request, text_id: int) -> HttpResponse:
    text = get_text(request.user, text_id)
    if not text.is_ready:
        messages.error(request, _("This text is still being normalized."))
        return redirect("texts:list", text.project_id)
    token = places.find(text, request.user, request.GET)
    if token is None:
        return HttpResponse(status=204) if request.htmx else redirect(request.path)
    screen = places.screen_of(token)
    context = {
        "project": text.project,
        "text": text,
        "token": token,
        "screen": screen,
        "screen_count": text.screens.count(),
        "lines": screens.lines(text, screen),
    }
    if request.htmx:
        return render(request, "proofreading/sheet.html", context)
    context["keyboard"] = keyboard
    context["may_edit"] = may_edit(text)
    context["config"] = {
        "text": text.pk,
        "mayEdit": may_edit(text),
        "keys": keyboard.COMMANDS,
        "marks": {str(mark.name).lower(): mark.value for mark in Mark},
        **reversals.stacks(text, request.user),
    }
    return render(request, "proofreading/editor.html", context)


@never_cache
@require_safe
def changes(request: Request, text_id: int) -> HttpResponse:
    """The screen's lines that have changed since the revision that the page shows."""
    text = get_text(request.user, text_id)
    since = places.number(request.GET, "since")
    if since == text.revision or not text.is_ready:
        return HttpResponse(status=204)
    if 0 < since < text.rebuilt:
        return HttpResponse(status=204, headers={"HX-Refresh": "true"})
    screen = prepared.one_or_404(_screens(text.pk, places.number(request.GET, "screen")))
    context = {"text": text, "lines": screens.lines(text, screen, since), "oob": True}
    response = render(request, "proofreading/sheet.html#changes", context)
    response["Antikva-Revision"] = text.revision
    response["Antikva-Screen"] = screen.number
    return response


@require_POST
def act(request: Request, text_id: int) -> HttpResponse:
    # An outbox may outlive its login, and must not be filed under the next person's name.
    if request.GET.get("as", str(request.user.pk)) != str(request.user.pk):
        return HttpResponse(status=401)
    try:
        text = get_text(request.user, text_id, Role.EDITOR)
    except PermissionDenied:
        # Unlike a stale CSRF token's 403, this one is not worth retrying.
        return HttpResponse(status=403, headers={"Antikva-Refused": "role"})
    if text.rebuilt and not text.is_ready:
        return HttpResponse(status=503)  # The outbox tries again once the text has been ranked.
    try:
        command = _commands.decode(request.body)
        outcome = actions.perform(command, text, request.user, request.session.is_stored)  # type: ignore[attr-defined]
    except actions.LoggedOut:
        return HttpResponse(status=401)
    except msgspec.DecodeError, UnicodeError:
        return JsonResponse(
            {"refused": _("The server did not understand this change.")}, status=422
        )
    except Refused as refusal:
        return JsonResponse({"refused": str(refusal)}, status=422)
    return HttpResponse(msgspec.json.encode(outcome), content_type="application/json")


@require_safe
def details(request: Request, text_id: int) -> HttpResponse:
    text = get_text(request.user, text_id)
    reading = reading_at(text, places.number(request.GET, "token"))
    context = {
        "reading": reading,
        "may_edit": may_edit(text),
        "elsewhere": history.elsewhere(reading) if reading.is_word else [],
    }
    if tokens := history.tokens_with_a_past(reading):
        context |= {"events": history.events(tokens), "threads": history.threads(tokens)}
    return render(request, "proofreading/details.html", context)


@require_POST
def bookmark(request: Request, text_id: int) -> HttpResponse:
    text = get_text(request.user, text_id)
    token = prepared.one_or_404(_tokens(text.pk, places.number(request.POST, "token")))
    places.remember(request.user, token)
    return HttpResponse(status=204)
