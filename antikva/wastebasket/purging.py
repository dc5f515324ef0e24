"""Really removing what was deleted long ago, in transactions too short to hold anyone up."""

import time

from django.db import transaction
from django.db.models import Q, QuerySet

from antikva.projects.models import Project
from antikva.proofreading.models import Action, Decision
from antikva.texts.models import Print, Text
from antikva.wastebasket.contents import oldest_kept

ROWS_PER_TRANSACTION = 500


def purge(seconds: float = 2) -> None:
    """Stops when the time is up. The next call goes on."""
    deadline = time.monotonic() + seconds
    while _remove_some() and time.monotonic() < deadline:
        pass


def _remove_some() -> bool:
    expired = Q(deleted_at__lt=oldest_kept())
    texts = Text.objects.filter(expired | Q(project__deleted_at__lt=oldest_kept()))
    projects = Project.objects.filter(expired)
    if not texts.exists() and not projects.exists():
        return False
    with transaction.atomic():
        if text := texts.select_for_update(of=["self"]).order_by("pk").first():
            _remove_part_of(text)
        else:
            projects.delete()
    return True


def _remove_part_of(text: Text) -> None:
    if tokens := _first(text.tokens.order_by("position")):
        text.tokens.filter(pk__in=tokens).delete()
    elif actions := _first(text.actions.filter(target=None)):
        # One key may have decided occurrences in other texts too, and those decisions stay.
        elsewhere = Decision.objects.filter(action__in=actions).values_list("action", "text")
        for action, other_text in dict(elsewhere.distinct()).items():
            Action.objects.filter(Q(pk=action) | Q(target=action)).update(text=other_text)
        text.actions.filter(pk__in=actions).delete()
    else:
        text.delete()
        # A print with a title or a number is an entry of the catalogue, and stays without its text.
        Print.objects.filter(pk=text.print_id, texts=None, title="", rmny="").delete()


def _first(rows: QuerySet) -> list:
    return list(rows.values_list("pk", flat=True)[:ROWS_PER_TRANSACTION])
