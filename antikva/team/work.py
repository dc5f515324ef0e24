"""What a person has to do, and where they go on."""

from typing import NamedTuple

from django.db.models import QuerySet
from django.urls import reverse

from antikva.projects.models import Project, Role, User
from antikva.team.models import Assignment, Move, StageChange
from antikva.texts.models import Text

RECENT = 5


class Task(NamedTuple):
    text: Text
    pages: str
    decided: int
    units: int
    link: str
    sent_back: StageChange | None

    @property
    def awaits_sending(self) -> bool:
        """Nothing is left to decide in the text, and no reviewer has asked for more."""
        is_done = self.text.is_ready and not self.text.undecided
        return is_done and self.text.stage == Text.Stage.PROOFREADING and not self.sent_back


def tasks(user: User) -> list[Task]:
    """What is assigned to the person, and what else they had open lately.

    The latest comes first, and what is with a reviewer last.
    """
    texts = Text.objects.visible().filter(project__in=Project.objects.of(user))
    texts = texts.exclude(stage=Text.Stage.APPROVED)
    bookmarks = user.bookmarks.filter(text__in=texts).select_related("token", "text__project")
    stopped = {mark.text_id: mark for mark in bookmarks.order_by("-seen_at")}
    own = Assignment.objects.filter(member__user=user, text__in=texts)
    assignments = list(own.select_related("text__project").order_by("text", "start"))
    assigned = {assignment.text_id for assignment in assignments}
    others = [mark.text for mark in stopped.values() if mark.text_id not in assigned]
    assignments += [Assignment(text=text) for text in others[:RECENT]]
    changes = StageChange.objects.filter(text__in={each.text_id for each in assignments})
    latest = {change.text_id: change for change in changes.select_related("author").order_by("pk")}

    found = []
    for assignment in assignments:
        mark, change = stopped.get(assignment.text_id), latest.get(assignment.text_id)
        link = _link(assignment, resumes=bool(mark and assignment.covers(mark.token.position)))
        sent_back = change if change and change.move in (Move.SEND_BACK, Move.REOPEN) else None
        found.append(Task(assignment.text, assignment.pages, *assignment.progress, link, sent_back))
    recency = {text_id: place for place, text_id in enumerate(stopped)}
    found.sort(key=lambda task: recency.get(task.text.pk, len(recency)))
    return sorted(found, key=lambda task: task.text.stage == Text.Stage.REVIEW)


def to_review(user: User) -> QuerySet[Text]:
    reviewing = user.memberships.filter(role__gte=Role.REVIEWER, project__deleted_at=None)
    waiting = Text.objects.visible().filter(stage=Text.Stage.REVIEW)
    return waiting.filter(project__in=reviewing.values("project")).select_related("project")


def _link(assignment: Assignment, resumes: bool) -> str:
    """The editor opens where the person stopped, unless that is outside their pages."""
    link = reverse("proofreading:editor", args=[assignment.text_id])
    if resumes or assignment.start is None:
        return link
    words = assignment.readings().order_by("start")
    first = words.undecided().first() or words.first()
    return f"{link}?token={first.token_id}" if first else link
