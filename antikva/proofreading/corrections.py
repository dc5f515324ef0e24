"""Correcting the transcription. The uploaded file and every earlier reading are kept."""

from django.utils.translation import gettext as _

from antikva.jobs import queue
from antikva.jobs.models import Kind as JobKind
from antikva.jobs.models import Priority
from antikva.proofreading import readings, units
from antikva.proofreading.commands import Correct, Outcome, Refused
from antikva.proofreading.decisions import check_open
from antikva.proofreading.models import Action, Proposal, TokenRevision
from antikva.texts.models import Text, Token
from normalizer.tokens import Kind, tokenize


def get_token(text: Text, token_id: int) -> Token:
    if token := text.tokens.filter(pk=token_id).first():
        return token
    raise Refused(_("These words are no longer in the text."))


def correct(action: Action, command: Correct) -> Outcome:
    after = " ".join(command.after.split())
    kinds = {token.kind for token in tokenize(after)}
    if not kinds:
        raise Refused(_("A transcription cannot be empty. To leave a word out, drop it."))
    with Text.writing(action.text_id) as text:
        check_open(text)
        token = get_token(text, command.token)
        if Kind.PAGE_MARK in {token.kind, *kinds}:
            raise Refused(_("Page marks cannot be changed here."))
        if token.transcription == after:
            return Outcome()
        if token.transcription != command.before:
            message = _("Someone has meanwhile corrected this to “%(theirs)s”.")
            raise Refused(message % {"theirs": token.transcription})
        TokenRevision.objects.create(action=action, token=token, before=command.before, after=after)
        _rewrite(text, token, after)
    return Outcome(done=1)


def reverse(revision: TokenRevision, undo: bool) -> Outcome:
    old, new = (revision.after, revision.before) if undo else (revision.before, revision.after)
    with Text.writing(revision.token.text_id) as text:
        token = get_token(text, revision.token_id)
        if token.transcription != old:
            return Outcome(skipped=int(token.transcription != new))
        _rewrite(text, token, new)
    return Outcome(done=1)


def _rewrite(text: Text, token: Token, transcription: str) -> None:
    neighbours = units.slots(text.pk, [token.position])
    token.transcription = transcription
    token.kind = min(part.kind for part in tokenize(transcription))
    token.save(update_fields=["transcription", "kind"])
    # What was proposed for the old letters is void, and so is a ranking that is under way.
    text.generation += 1
    around = Proposal.objects.filter(token__in=[slot.id for slot in neighbours.values()])
    around.update(back=0, length=1, together="", generation=text.generation)
    around.filter(token=token).update(alone="", is_word=token.kind == Kind.WORD)
    readings.refresh(text, neighbours)
    for position in {min(neighbours), max(neighbours)}:
        queue.enqueue(
            JobKind.RANK,
            text.project_id,
            text.pk,
            priority=Priority.EDITOR_WAITS,
            position=position,
        )
