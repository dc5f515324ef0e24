"""Carrying out a command exactly once, however often it arrives."""

from contextlib import nullcontext

import msgspec
from django.db import transaction
from django.utils.translation import gettext as _

from antikva.projects.models import User
from antikva.proofreading import comments, corrections, decisions, reversals
from antikva.proofreading.commands import (
    Accept,
    Command,
    Comment,
    Correct,
    Decide,
    Outcome,
    Redo,
    Refused,
    Undo,
)
from antikva.proofreading.models import Action, Method
from antikva.texts.models import Text


def perform(command: Command, text: Text, by: User) -> Outcome:
    # These may be long, so they go in short transactions that are safe to repeat.
    in_steps = isinstance(command, Accept | Undo | Redo)
    details: dict[str, object] = {"text": text, "author": by}
    details["kind"] = command.__struct_config__.tag
    if isinstance(command, Undo | Redo):
        own = text.actions.filter(author=by, target=None)
        if (target := own.filter(pk=command.target).first()) is None:
            return Outcome(revision=text.revision)  # It was refused, so it changed nothing.
        details["target"] = target
    with nullcontext() if in_steps else transaction.atomic():
        action, _created = Action.objects.get_or_create(details, pk=command.id)
        if (action.author_id, action.text_id) != (by.pk, text.pk):
            raise Refused(_("The server did not understand this change."))
        if action.outcome is not None:
            return msgspec.convert(action.outcome, Outcome)
        outcome = _carry_out(command, action)
        outcome.revision = Text.objects.values_list("revision", flat=True).get(pk=text.pk)
        Action.objects.filter(pk=action.pk).update(outcome=msgspec.to_builtins(outcome))
    return outcome


def _carry_out(command: Command, action: Action) -> Outcome:
    match command:
        case Decide():
            return decisions.record(action, command.choices, Method(command.method))
        case Accept():
            return decisions.accept(action, command.threshold, command.revision)
        case Correct():
            return corrections.correct(action, command)
        case Comment():
            return comments.add(action, command)
        case Undo() | Redo():
            assert action.target
            return reversals.reverse(action.target, undo=isinstance(command, Undo))
