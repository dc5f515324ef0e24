"""Carrying out a command exactly once, however often it arrives."""

from collections.abc import Callable
from contextlib import nullcontext

import msgspec
from django.db import transaction
from django.utils.translation import gettext as _

from antikva import prepared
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

_actions = prepared.select(lambda pk: Action.objects.filter(pk=pk))
_revisions = prepared.select(lambda pk: Text.objects.filter(pk=pk).values_list("revision"))


class LoggedOut(Exception):
    """A restore ended the login while its request waited. The tokens' ids may mean other words."""


def perform(
    command: Command, text: Text, by: User, is_logged_in: Callable[[], bool] = lambda: True
) -> Outcome:
    # These may be long, so they go in short transactions that are safe to repeat.
    in_steps = isinstance(command, Accept | Undo | Redo)
    new = Action(id=command.id, text=text, author=by, kind=str(command.__struct_config__.tag))
    if isinstance(command, Undo | Redo):
        own = text.actions.filter(author=by, target=None)
        if (target := own.filter(pk=command.target).first()) is None:
            return Outcome(revision=text.revision)  # It was refused, so it changed nothing.
        new.target = target
    with nullcontext() if in_steps else transaction.atomic():
        with transaction.atomic() if in_steps else nullcontext():
            action = new if prepared.add(new) else _actions(command.id)[0]
            if not is_logged_in():
                raise LoggedOut
        if (action.author_id, action.text_id) != (by.pk, text.pk):
            raise Refused(_("The server did not understand this change."))
        if action.outcome is not None:
            return msgspec.convert(action.outcome, Outcome)
        outcome = _carry_out(command, action)
        [(outcome.revision,)] = _revisions(text.pk)
        action.outcome = msgspec.to_builtins(outcome)
        prepared.save(action, ["outcome"])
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
