"""The parts of the editor that need the engine. They load after the rest, and block nothing."""

import threading

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from antikva.learning import engines
from antikva.projects.access import Request
from antikva.proofreading.tallies import cased_like, spelling
from antikva.texts.access import get_text

COMPLETIONS = 6
LONGEST_WORD = 100

# The engine's first use takes a while. Requests that arrive meanwhile must not fill all threads.
_engine = threading.Lock()
PATIENCE_SECONDS = 0.3


@require_safe
def explanation(request: Request, text_id: int) -> HttpResponse:
    text = get_text(request.user, text_id)
    original, form = request.GET.get("original", ""), spelling(request.GET.get("form", ""))
    if not (text.is_ready and original and form and len(original + form) < 2 * LONGEST_WORD):
        return HttpResponse()
    if not _engine.acquire(timeout=PATIENCE_SECONDS):
        return render(request, "proofreading/explanation.html#later")
    try:
        found = engines.for_editors(text).explain(original, form)
    finally:
        _engine.release()
    return render(request, "proofreading/explanation.html", {"explanation": found, "form": form})


@require_safe
def completions(request: Request, text_id: int) -> HttpResponse:
    text = get_text(request.user, text_id)
    before, space, prefix = request.GET.get("typed", "")[:LONGEST_WORD].rpartition(" ")
    forms = []
    if len(prefix) > 1 and _engine.acquire(timeout=PATIENCE_SECONDS):
        try:
            words = engines.base_model(text.project_id).complete(prefix.lower(), COMPLETIONS)
        finally:
            _engine.release()
        forms = [before + space + cased_like(prefix, word) for word in words]
    return render(request, "proofreading/explanation.html#completions", {"forms": forms})
