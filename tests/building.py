"""Making the things that tests need."""

import re
import time
import uuid

from antikva.jobs import runner
from antikva.jobs.models import Job
from antikva.projects.models import User
from antikva.proofreading import actions, proposals
from antikva.proofreading.commands import Choice, Decide, Undo
from antikva.proofreading.models import CurrentDecision
from antikva.texts import tokens, uploads
from antikva.texts.models import Print, Text
from normalizer.formats.document import Document
from normalizer.tokens import Kind, tokenize
from normalizer.units import Candidate, Unit

PASSWORD = "vylag uilaga 1576"
# Two chunks.
LONG_TEXT = uploads.SAMPLE.read_bytes() * 50
# No known print has this habit: q stands for gy.
TAUGHT = {"naq": "nagy", "hoq": "hogy", "eq": "egy", "vaq": "vagy", "úq": "úgy", "heq": "hegy"}
_PROPOSED = re.compile(r"\{([^>}]+)>([^}]*)\}")


def person(username, project=None, role=None, **details):
    user = User.objects.create_user(username, password=PASSWORD, **details)
    if project:
        project.memberships.create(user=user, role=role)
    return user


def run_jobs():
    """Run what is due, in this process, as a worker would."""
    runner.run_due()
    assert not [(job.kind, job.error) for job in Job.objects.failed()]


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.05)
    return result


def wait_for_jobs(seconds=120):
    """Wait until a real worker has done all that is due."""
    wait_until(lambda: not (Job.objects.due() | Job.objects.running()).exists(), seconds)
    assert not [(job.kind, job.error) for job in Job.objects.failed()]


def proposed_text(project, content, title="Próba"):
    """A ready text whose proposals do not depend on the model.

    `{fwl>föl .6|fül .3}` has two candidates, and `{meg vagyon>megvagyon .8}` is a join. A third
    number is `p_alone`. Any other word is proposed as it stands, with p = 0.995.
    """
    text = Text.objects.create(
        project=project, print=Print.objects.create(project=project), title=title
    )
    tokens.store(text, Document.from_text(_PROPOSED.sub(r"\1", content)))
    return propose(text, content)


def propose(text, content):
    """Store such proposals, as a re-ranking would."""
    read, units = tokens.load(text), []

    def alone(at):
        is_word = read[at].kind is Kind.WORD
        return Unit(
            at, at + 1, (Candidate(read[at].text, 0.995 if is_word else 1, at, at + 1),), is_word
        )

    pieces = _PROPOSED.split(content)
    for plain, original, offered in zip(
        pieces[::3], [*pieces[1::3], ""], [*pieces[2::3], ""], strict=True
    ):
        start = units[-1].stop if units else 0
        units += map(alone, range(start, start := start + len(tokenize(plain))))
        if original:
            stop = start + len(tokenize(original))
            found = [
                re.fullmatch(r"(.*?) (\d?\.\d+)(?: (\d?\.\d+))?", c) for c in offered.split("|")
            ]
            ranked = tuple(
                Candidate(m[1], float(m[2]), start, stop, float(m[3] or m[2])) for m in found
            )
            parts = tuple(map(alone, range(start, stop))) if stop - start > 1 else ()
            units.append(Unit(start, stop, ranked, True, parts))
    text.refresh_from_db()
    proposals.store(text, 0, read, units, generation=text.generation, model_version=0)
    text.refresh_from_db()
    return text


def choice(text, start, form, stop=None, **details):
    """A choice for the tokens `start:stop`, by someone who has seen the decisions on them."""
    held = text.tokens.filter(position__range=(start, (stop or start + 1) - 1)).order_by("position")
    ids = list(held.values_list("pk", flat=True))
    seen = CurrentDecision.objects.filter(token__in=ids).values_list("decision__action", flat=True)
    return Choice(ids[0], ids[-1], form, **{"replaces": list(seen), **details})


def perform(text, by, kind, **fields):
    """Carry out a command as the editor's outbox would have it done. Returns its id."""
    command = kind(id=uuid.uuid4(), **fields)
    actions.perform(command, text, by)
    text.refresh_from_db()
    return command.id


def decide(text, by, start, form, stop=None, method="single", **details):
    return perform(
        text, by, Decide, choices=[choice(text, start, form, stop, **details)], method=method
    )


def undo(text, by, action):
    return perform(text, by, Undo, target=action)


def readings(text):
    return list(text.readings.order_by("start").values_list("start", "stop", "form", "p"))


def forms(text):
    return list(text.readings.order_by("start").values_list("form", flat=True))
