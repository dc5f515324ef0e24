"""What a person has to do, and where they go on."""

from typing import NamedTuple

from django.db.models import Count, Q, QuerySet
from django.urls import reverse

from antikva.projects.models import Project, Role, User
from antikva.team.models import Assignment, Move, StageChange
from antikva.texts.models import State, Text

RECENT = 5


class Task(NamedTuple):
    text: Text
    pages: str
    decided: int
    units: int
    link: str
    sent_back: StageChange | None = None


def tasks(user: User) -> list[Task]:
    """What is assigned to the person, and what else they had open lately; the latest first."""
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
        task = _task(assignment, resumes=bool(mark and assignment.covers(mark.token.position)))
        returned = change and change.move in (Move.SEND_BACK, Move.REOPEN)
        found.append(task._replace(sent_back=change if returned else None))
    recency = {text_id: place for place, text_id in enumerate(stopped)}
    return sorted(found, key=lambda task: recency.get(task.text.pk, len(recency)))


def to_review(user: User) -> QuerySet[Text]:
    reviewing = user.memberships.filter(role__gte=Role.REVIEWER, project__deleted_at=None)
    waiting = Text.objects.visible().filter(stage=Text.Stage.REVIEW)
    return waiting.filter(project__in=reviewing.values("project")).select_related("project")


def _task(assignment: Assignment, resumes: bool) -> Task:
    text = assignment.text
    link = reverse("proofreading:editor", args=[text.pk])
    if assignment.start is None:
        return Task(text, "", text.decided, text.units, link)
    words = assignment.readings().order_by("start")
    totals = words.aggregate(units=Count("pk"), done=Count("pk", ~Q(state=State.UNDECIDED)))
    if not resumes and (first := words.undecided().first() or words.first()):
        link += f"?token={first.token_id}"
    return Task(text, assignment.pages, totals["done"], totals["units"], link)
