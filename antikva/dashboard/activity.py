"""Jobs as people see them: a text's chunks are one line, and so is a crowd of waiting jobs."""

from typing import NamedTuple

from django.db.models import Count, Min

from antikva.jobs.models import Job, Worker
from antikva.projects.models import Project

LINES = {Job.State.FAILED: 20, Job.State.RUNNING: 10, Job.State.WAITING: 5}


class Line(NamedTuple):
    job: Job
    steps: int


class Activity(NamedTuple):
    lines: list[Line]
    running: int
    waiting: int
    failed: int
    left_out: int
    workers: int


def of(project: Project) -> Activity:
    jobs = project.jobs.filter(state__in=LINES, text__deleted_at=None)
    groups = jobs.values_list("state", "kind", "text").annotate(steps=Count("pk"), first=Min("pk"))
    groups = groups.annotate(urgency=Min("priority")).order_by("urgency", "first")
    by_state: dict[str, list[tuple[int, int]]] = {state: [] for state in LINES}
    for state, _kind, _text, steps, first, _urgency in groups:
        by_state[state].append((first, steps))
    shown = [each for state, most in LINES.items() for each in by_state[state][:most]]
    found = Job.objects.select_related("text").in_bulk([first for first, _steps in shown])
    failed, running, waiting = map(len, by_state.values())
    return Activity(
        [Line(found[first], steps) for first, steps in shown if first in found],
        running,
        waiting,
        failed,
        running + waiting + failed - len(shown),
        Worker.objects.alive().count(),
    )
