"""Putting a corrected transcription in the place of a text's own, all in one transaction.

What is anchored to a token stays with it. Readings and proposals are made anew, as for a new text.
"""

from dataclasses import replace
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone

from antikva import bulk
from antikva.exchange import imports, previews, receiving
from antikva.exchange.comparison import Comparison, compare, holds, summary, undone_by
from antikva.exchange.models import Upload
from antikva.jobs import queue
from antikva.jobs.models import Job, Kind, Priority
from antikva.learning.models import Study
from antikva.proofreading.models import (
    Action,
    Bookmark,
    Comment,
    CurrentDecision,
    Decision,
    Method,
    Proposal,
    TokenRevision,
)
from antikva.texts import tokens
from antikva.texts.models import Text
from normalizer.formats import files
from normalizer.formats.document import Document

_USING_POSITIONS = [Kind.NORMALIZE, Kind.RANK, Kind.SPREAD]
_PAUSE = timedelta(seconds=1)


def is_open(text: Text) -> bool:
    return text.token_count > 0 and text.stage != Text.Stage.APPROVED


@transaction.atomic
def accept(upload: Upload) -> None:
    waiting = Upload.objects.filter(pk=upload.pk, step=Upload.Step.PREVIEW)
    if waiting.update(step=Upload.Step.CORRECT):
        receiving.hand_on(upload, Kind.CORRECT)


def apply(upload: Upload) -> None:
    """If more is affected than the admin saw, the upload goes back to its preview."""
    assert upload.text_id
    file = previews.source(upload)
    document = files.read(bytes(file.data), file.name)
    with Text.writing(upload.text_id) as text:
        if not Upload.objects.filter(pk=upload.pk, step=Upload.Step.CORRECT).exists():
            return
        if _is_being_ranked(text):
            return receiving.hand_on(upload, Kind.CORRECT, delay=_PAUSE)
        comparison = compare(text, document.tokens)
        seen, now = upload.preview["correction"], summary(text, comparison)
        if now["digest"] != seen["digest"] or not is_open(text):
            preview = upload.preview | {"correction": now, "is_renewed": True}
            return upload.report(step=Upload.Step.PREVIEW, preview=preview)
        _forget_what_is_derived(text)
        _replace(text, comparison, document, upload.by_id)
        text.files.add(file, bulk=False)
        upload.report(step=Upload.Step.IMAGES, faults=[], done=0, total=0)
        receiving.hand_on(upload, Kind.IMAGES)
        queue.enqueue(Kind.NORMALIZE, text.project_id, text.pk, priority=Priority.NEW_TEXT)
        text.save()
        imports.import_decisions(text, document, upload.by_id)
        text.refresh_from_db()


def _is_being_ranked(text: Text) -> bool:
    """Waiting jobs are held back for a moment, so that the running ones are the last."""
    jobs = text.jobs.filter(kind__in=_USING_POSITIONS)
    jobs.filter(state=Job.State.WAITING).update(run_after=timezone.now() + 3 * _PAUSE)
    return jobs.filter(state=Job.State.RUNNING).exists()


def _forget_what_is_derived(text: Text) -> None:
    jobs = text.jobs.filter(kind__in=_USING_POSITIONS)
    jobs.filter(state__in=[Job.State.WAITING, Job.State.FAILED]).delete()
    Proposal.objects.filter(token__text=text).delete()
    Study.objects.filter(text=text).delete()
    text.readings.all().delete()
    text.tallies.all().delete()
    text.covered = text.units = text.checked = text.accepted = text.imported = 0
    text.generation += 1
    text.rebuilt = text.edited = text.revision


def _replace(text: Text, comparison: Comparison, document: Document, author_id: int) -> None:
    _withdraw(text, undone_by(text, comparison) + _outdated(text, comparison, document), author_id)
    spans = list(text.decisions.values_list("pk", "token__position", "length"))
    anchored: dict[Any, list[tuple[Any, int]]] = {
        model: list(model.objects.filter(text=text).values_list("pk", "token__position"))
        for model in (Comment, Bookmark)
    }
    removed = tokens.rewrite(text, replace(document, tokens=comparison.new), comparison.lasting)
    ids = tokens.ids(text)
    # A decision whose words are gone stays in the history of the nearest one, with no length.
    bulk.update(
        Decision,
        ["token_id", "length"],
        [
            (ids[comparison.nearest(start)], 0, pk)
            for pk, start, length in spans
            if not holds(comparison.lasting, start, length)
        ],
    )
    for model, rows in anchored.items():
        for pk, position in rows:
            if position not in comparison.lasting:
                model.objects.filter(pk=pk).update(token=ids[comparison.nearest(position)])
    removed.delete()
    _record_corrections(text, comparison, author_id)
    for assignment in text.assignments.exclude(start=None):
        first, last = assignment.start or 0, (assignment.stop or 1) - 1
        ends = [comparison.nearest(at) for at in (first, last)]
        assignment.start = min(ends) if first else 0
        assignment.stop = max(ends) + 1 if last + 1 < len(comparison.old) else text.token_count
        assignment.save()


def _outdated(text: Text, comparison: Comparison, document: Document) -> list[int]:
    """Imported decisions to which the file now gives another form."""
    given = {decision[:3] for decision in document.decisions}
    covered = {at for start, stop, _ in given for at in range(start, stop)}
    imported = text.decisions.current().filter(method=Method.IMPORT)
    return [
        pk
        for pk, at, length, form in imported.values_list("pk", "token__position", "length", "form")
        if holds(comparison.unchanged, at, length)
        and (start := comparison.unchanged[at]) in covered
        and (start, start + length, form) not in given
    ]


def _withdraw(text: Text, undone: list[int], author_id: int) -> None:
    if not undone:
        return
    action = imports.new_action(text, author_id)
    action.save(force_insert=True)
    for batch in bulk.batches(undone, 1000):
        kept = ("token_id", "length", "is_word", "original", "model_version")
        Decision.objects.bulk_create(
            Decision(
                **{name: row[name] for name in kept},
                action=action,
                text=text,
                form=None,
                marks=0,
                method=Method.IMPORT,
                replaces=[row["pk"]],
                is_first=False,
            )
            for row in Decision.objects.filter(pk__in=batch).values("pk", *kept)
        )
        CurrentDecision.objects.filter(decision__in=batch).delete()


def _record_corrections(text: Text, comparison: Comparison, author_id: int) -> None:
    revisions = [
        TokenRevision(
            action=imports.new_action(text, author_id, Action.Kind.CORRECT),
            token_id=comparison.ids[at],
            before=comparison.old[at].text,
            after=comparison.new[to].text,
        )
        for at, to in comparison.lasting.items()
        if at not in comparison.unchanged
    ]
    Action.objects.bulk_create([revision.action for revision in revisions], 1000)
    TokenRevision.objects.bulk_create(revisions, 1000)
