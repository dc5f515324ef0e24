"""The editor's dialogs. They only read: what is decided in them goes through the outbox."""

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from antikva.projects.access import Request
from antikva.proofreading import concordance, lists, places
from antikva.proofreading import threshold as thresholds
from antikva.proofreading.views import may_edit, reading_at
from antikva.texts.access import get_text
from antikva.texts.models import Text, TextQuerySet


def _typed(request: Request, name: str) -> str:
    return " ".join(request.GET.get(name, "").replace("\x00", "").split())


def _scope(request: Request, text: Text) -> TextQuerySet:
    texts = text.project.texts.visible()
    return texts if request.GET.get("scope") == "project" else texts.filter(pk=text.pk)


def _dialog(request: Request, name: str, text: Text, **context: object) -> HttpResponse:
    context |= {"text": text, "may_edit": may_edit(text)}
    return render(request, f"proofreading/tools/{name}.html", context)


@require_safe
def occurrences(request: Request, text_id: int) -> HttpResponse:
    text = get_text(request.user, text_id)
    # From the project's consistency list, the example may be in another text.
    home = get_text(request.user, places.number(request.GET, "in") or text_id)
    reading = reading_at(
        home if home.project == text.project else text, places.number(request.GET, "token")
    )
    form = _typed(request, "form") or reading.form
    found = concordance.occurrences(_scope(request, text), reading, form)
    return _dialog(request, "occurrences", text, reading=reading, form=form, found=found)


@require_safe
def work(request: Request, text_id: int) -> HttpResponse:
    text = get_text(request.user, text_id)
    return _dialog(request, "work", text, rows=lists.work(text))


@require_safe
def consistency(request: Request, text_id: int) -> HttpResponse:
    text = get_text(request.user, text_id)
    rows = lists.inconsistencies(_scope(request, text))
    return _dialog(request, "consistency", text, rows=rows[:200], left_out=len(rows[200:]))


@require_safe
def find(request: Request, text_id: int) -> HttpResponse:
    text = get_text(request.user, text_id)
    word = _typed(request, "word")
    hits, more = lists.find(text, word)
    return _dialog(request, "find", text, word=word, hits=hits, more=more)


@require_safe
def threshold(request: Request, text_id: int) -> HttpResponse:
    text = get_text(request.user, text_id)
    previews, measured = thresholds.preview(text), thresholds.measurement(text)
    return _dialog(request, "threshold", text, previews=previews, measured=measured)


@require_safe
def sample(request: Request, text_id: int) -> HttpResponse:
    text = get_text(request.user, text_id)
    return _dialog(request, "sample", text, hits=thresholds.sample(text))
