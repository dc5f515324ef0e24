"""Proofreading → review → approved, and the ways back."""

from typing import NamedTuple

from django.core.exceptions import PermissionDenied

from antikva.jobs import queue
from antikva.jobs.models import Kind, Priority
from antikva.projects.models import Role, User
from antikva.team.models import Move
from antikva.texts.models import Text


class Step(NamedTuple):
    source: Text.Stage
    target: Text.Stage
    role: Role


STEPS = {
    Move.SUBMIT: Step(Text.Stage.PROOFREADING, Text.Stage.REVIEW, Role.EDITOR),
    Move.APPROVE: Step(Text.Stage.REVIEW, Text.Stage.APPROVED, Role.REVIEWER),
    Move.SEND_BACK: Step(Text.Stage.REVIEW, Text.Stage.PROOFREADING, Role.REVIEWER),
    Move.REOPEN: Step(Text.Stage.APPROVED, Text.Stage.PROOFREADING, Role.REVIEWER),
}


def open_moves(text: Text) -> list[Move]:
    """For the person who asked for the text."""
    allowed = (move for move, step in STEPS.items() if step.role <= text.project.role)
    return [move for move in allowed if text.is_ready and STEPS[move].source == text.stage]


def make(move: Move, text: Text, by: User, note: str = "") -> bool:
    """False if the text is not at the stage that the move starts from."""
    step = STEPS[move]
    if text.project.role < step.role:
        raise PermissionDenied
    with Text.writing(text.pk) as locked:
        if locked.stage != step.source or not locked.is_ready:
            return False
        locked.stage = step.target
        locked.stage_changes.create(author=by, move=move, note=note)
        if move == Move.REOPEN:
            # While it was approved, new model versions passed it by.
            queue.enqueue(Kind.NORMALIZE, text.project_id, text.pk, priority=Priority.OPEN_TEXT)
    return True
