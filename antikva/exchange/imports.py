"""Making a text of an upload whose preview was accepted."""

import uuid
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from django.db import connection, transaction

from antikva import bulk
from antikva.exchange import receiving
from antikva.exchange.models import Attribution, Upload
from antikva.jobs import queue
from antikva.jobs.models import Kind as JobKind
from antikva.jobs.models import Priority
from antikva.proofreading import decisions, readings
from antikva.proofreading.models import Action, CurrentDecision, Decision, Method
from antikva.texts import tokens, uploads
from antikva.texts.models import SourceFile, Text
from normalizer.formats import document as read
from normalizer.formats import files
from normalizer.formats.entries import original_of
from normalizer.tokens import Kind

DECISIONS_PER_TRANSACTION = 2000
# What the database can count. No real unit comes near it.
LONGEST_UNIT = 30_000


@transaction.atomic
def accept(upload: Upload, file: SourceFile, title: str) -> None:
    """A second click finds the upload taken, and adds nothing."""
    waiting = Upload.objects.filter(pk=upload.pk, step=Upload.Step.PREVIEW)
    if not waiting.update(step=Upload.Step.IMAGES, job=None, faults=[], done=0, total=0):
        return
    details = read.Details(**upload.preview["details"])
    text = uploads.create(upload.project, file, replace(details, title=title or details.title))
    upload.report(text_id=text.pk)


def store(text: Text) -> None:
    """Read a new text's file into rows. It goes on where an interrupted run stopped."""
    file = text.files.latest("pk")
    document = files.read(bytes(file.data), file.name)
    tokens.store(text, document)
    import_decisions(text, document, file.uploaded_by_id)
    with transaction.atomic():
        for upload in text.uploads.filter(step=Upload.Step.IMAGES):
            receiving.hand_on(upload, JobKind.IMAGES)
        queue.enqueue(JobKind.NORMALIZE, text.project_id, text.pk, priority=Priority.NEW_TEXT)


def import_decisions(text: Text, document: read.Document, author_id: int) -> None:
    """The file's forms become decisions wherever there is none yet."""
    if not document.decisions:
        return
    ids = tokens.ids(text)
    actions: dict[str, Action] = {}
    for batch in bulk.batches(document.decisions, DECISIONS_PER_TRANSACTION):
        reach = range(batch[0].start, batch[-1].stop)
        with Text.writing(text.pk) as locked:
            held = CurrentDecision.objects.filter(
                token__text=text, token__position__range=(reach.start, reach.stop - 1)
            )
            taken = set(held.values_list("token_id", flat=True))
            by_editor = defaultdict(list)
            for given in batch:
                span = ids[given.start : given.stop]
                if taken.isdisjoint(span) and len(span) <= LONGEST_UNIT:
                    by_editor[given.editor].append(given)
            for editor, own in by_editor.items():
                if editor not in actions:
                    actions[editor] = _attributed(text, author_id, editor)
                _insert(actions[editor], own, document, ids)
            if locked.covered:  # A re-ranking of the whole project has come first.
                readings.refresh(locked, reach)


def new_action(text: Text, author_id: int, kind: Action.Kind = Action.Kind.DECIDE) -> Action:
    """One that has done nothing at the keyboard, so that the editor's undo passes it by."""
    return Action(uuid.uuid4(), text=text, author_id=author_id, kind=kind, outcome={"done": 0})


def _attributed(text: Text, author_id: int, editor: str) -> Action:
    action = new_action(text, author_id)
    action.save(force_insert=True)
    if editor:
        Attribution.objects.create(action=action, editor=editor)
    return action


def _insert(
    action: Action, given: Sequence[read.Decision], document: read.Document, ids: Sequence[int]
) -> None:
    action_id = Action._meta.pk.get_db_prep_value(action.pk, connection)
    rows, spans = [], {}
    for start, stop, form, state, marks, _ in given:
        span = document.tokens[start:stop]
        is_word = any(token.kind is Kind.WORD for token in span)
        method = Method.THRESHOLD if state is read.State.ACCEPTED else Method.IMPORT
        what = (ids[start], stop - start, is_word, original_of(span), form, marks)
        rows.append((action_id, action.text_id, *what, method.value, "", None, 0, "[]", True))
        spans[ids[start]] = ids[start:stop]
    bulk.insert(Decision, decisions.COLUMNS, rows)
    newest = action.decisions.order_by("-pk").values_list("pk", "token_id")[: len(rows)]
    holds = [(id, pk, back) for pk, first in newest for back, id in enumerate(spans[first])]
    bulk.insert(CurrentDecision, ["token_id", "decision_id", "back"], holds)
