"""Where in a text the editor opens."""

import re
from collections.abc import Mapping

from django.utils import timezone

from antikva.projects.models import User
from antikva.proofreading.models import Bookmark
from antikva.texts.models import Screen, Text, Token

_PLACE = re.compile(r"\[?(?P<page>[^\x00]*?)\]?(?:(?:^[:/]|[:/,\s]+)(?P<line>\d{1,9}))?")


def number(query: Mapping[str, object], name: str) -> int:
    """A query's whole number, or 0."""
    value = str(query.get(name, ""))
    return int(value) if re.fullmatch(r"[0-9]{1,15}", value) else 0


def find(text: Text, user: User, query: Mapping[str, object]) -> Token | None:
    """The token that a query asks for. With no query, where the person stopped."""
    tokens = text.tokens.order_by("position")
    if "token" in query:
        return tokens.filter(pk=number(query, "token")).first()
    if "place" in query:
        return _cited(text, str(query["place"]).strip())
    if "screen" in query:
        screen = text.screens.filter(number=number(query, "screen")).first()
        return tokens.get(position=screen.start) if screen else None
    if "doubtful" in query:
        origin = tokens.filter(pk=number(query, "from")).first()
        return _doubtful(text, origin.position, query["doubtful"] == "next") if origin else None
    bookmark = text.bookmarks.filter(user=user).select_related("token").first()
    return bookmark.token if bookmark else tokens.first()


def _cited(text: Text, place: str) -> Token | None:
    """`113v` is a page, `113v:12` a line of it, `:12` a line of the file, and `12` either."""
    tokens = text.tokens.order_by("position")
    page, line = match.groups() if (match := _PLACE.fullmatch(place)) else ("", None)
    if page:
        for label in (place, page, page.capitalize(), page.lower()):
            on_page = tokens.filter(page=label.replace("\x00", ""))
            if token := on_page.filter(page_line__gte=0 if label == place else line or 0).first():
                return token
    line = (None if page else line) or number({"line": place}, "line")
    return tokens.filter(line__gte=line).first() if line else None


def _doubtful(text: Text, position: int, forwards: bool) -> Token | None:
    doubtful = text.readings.doubtful().select_related("token").order_by("start")
    found = (
        doubtful.filter(start__gt=position).first()
        if forwards
        else doubtful.filter(start__lt=position).last()
    )
    return found.token if found else None


def screen_of(token: Token) -> Screen:
    return Screen.objects.get(
        text=token.text_id, start__lte=token.position, stop__gt=token.position
    )


def remember(user: User, token: Token) -> None:
    Bookmark.objects.bulk_create(
        [Bookmark(user=user, text_id=token.text_id, token=token, seen_at=timezone.now())],
        update_conflicts=True,
        unique_fields=["user", "text"],
        update_fields=["token", "seen_at"],
    )
