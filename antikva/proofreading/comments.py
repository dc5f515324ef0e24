from django.utils.translation import gettext as _

from antikva.proofreading import commands, readings
from antikva.proofreading.commands import Outcome, Refused
from antikva.proofreading.corrections import get_token
from antikva.proofreading.decisions import check_open
from antikva.proofreading.models import Action, Comment
from antikva.texts.models import Text


def add(action: Action, command: commands.Comment) -> Outcome:
    if not command.body.strip() and not (command.resolves and command.thread):
        raise Refused(_("The comment is empty."))
    with Text.writing(action.text_id) as text:
        check_open(text)
        thread = (
            text.comments.filter(pk=command.thread, thread=None).first() if command.thread else None
        )
        comment = text.comments.create(
            action=action,
            token=thread.token if thread else get_token(text, command.token),
            thread=thread,
            body=command.body.strip(),
            resolves=command.resolves,
        )
        settle(text, comment)
    return Outcome(done=1)


def settle(text: Text, changed: Comment) -> None:
    """A thread is open unless its last word resolved it. A reply opens it again."""
    thread = changed.thread or changed
    standing = [thread] if not Action.objects.get(pk=thread.pk).undone else []
    standing += thread.replies.filter(action__undone=False).order_by("action__created_at")
    thread.is_open = bool(standing) and not standing[-1].resolves
    thread.save(update_fields=["is_open"])
    readings.refresh(text, [thread.token.position])
