"""From counts to a new model version, and from one version to another."""

from collections.abc import Callable
from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import Max, Q
from django.utils import timezone

from antikva.jobs import queue
from antikva.jobs.models import Kind, Priority
from antikva.learning import counts, engines, lessons, ranking, trials
from antikva.learning.models import Course, ModelVersion
from antikva.learning.recipes import version_in_use
from antikva.learning.scopes import Scope
from antikva.projects.models import Project


def request(project: Project) -> None:
    """An admin's request. It also ends the pause that choosing a version began."""
    with transaction.atomic():
        course = Course.locked(project.pk)
        course.asked, course.paused = True, False
        course.save()
        queue.enqueue(Kind.REESTIMATE, project.pk, priority=Priority.NEW_TEXT)


def go_to(project: Project, version: ModelVersion | None) -> None:
    """Use that version, or the base model alone, until an admin asks for a new one."""
    with transaction.atomic():
        course = Course.locked(project.pk)
        course.asked, course.paused = False, True
        course.save()
        _put_into_use(project, version)


def reestimate(project: Project, is_wanted: Callable[[], bool] = lambda: True) -> None:
    """All the work comes before one short transaction, so a failure changes nothing."""
    started, course = timezone.now(), Course.of(project.pk)
    latest = project.versions.order_by("number").last()
    version = _count(project, course, latest)
    known = (latest.base_hash, latest.digests()) if latest else (version.base_hash, ({}, {}))
    is_due = course.asked or known != (version.base_hash, version.digests())
    if is_due:
        _try(version, version_in_use(project.pk))
    with transaction.atomic():
        if is_wanted():
            _finish(version if is_due else None, Course.locked(project.pk), course.asked, started)


def _count(project: Project, course: Course, latest: ModelVersion | None) -> ModelVersion:
    imports = course.learns_from_imports
    earlier = latest.texts if latest and latest.learnt_from_imports == imports else {}
    texts: dict[str, Any] = {}
    for text in project.texts.ready().filter(Q(checked__gt=0) | Q(imported__gt=0)):
        if (known := earlier.get(str(text.pk))) and known["edited"] == text.edited:
            texts[str(text.pk)] = known
        elif units := lessons.checked(text, imports):
            digest = counts.store(project.pk, lessons.of_decisions(units))
            texts[str(text.pk)] = {"digest": digest, "size": len(units), "edited": text.edited}
    editions = project.editions.filter(deleted_at=None).defer("data")
    for edition in editions.filter(digest=""):
        found = lessons.of_edition(edition)
        edition.digest = counts.store(project.pk, found)
        edition.size = found.layer.units.total() + len(found.words)
        edition.save(update_fields=["digest", "size"])
    return ModelVersion(
        project=project,
        base_hash=engines.base_hash(project.pk),
        texts=texts,
        editions={str(e.pk): {"digest": e.digest, "size": e.size} for e in editions if e.digest},
        learnt_from_imports=imports,
        units_learnt=sum(text["size"] for text in texts.values()),
    )


def _try(version: ModelVersion, rival: ModelVersion | None) -> None:
    project, earlier = version.project, rival.texts if rival else {}

    def change(text_id: int) -> tuple[bool, int, int]:
        now, before = version.texts[str(text_id)], earlier.get(str(text_id), {})
        growth = abs(now["size"] - before.get("size", 0))
        return now["digest"] != before.get("digest"), growth, now["size"]

    learnt = project.texts.filter(pk__in=version.texts).select_related("print__printer")
    texts = sorted(learnt.order_by("pk"), key=lambda text: change(text.pk), reverse=True)
    changed = [text for text in texts if change(text.pk)[0]]
    # Half the trial is on other texts, which a change must not harm.
    half = trials.MOST_TEXTS // 2
    trial = trials.hold(version, rival, changed[:half] + texts[len(changed) :] + changed[half:])
    version.held_out, version.is_worse = trial.units, trial.is_clearly_lost
    version.right, version.rival_right = trial.both + trial.won, trial.both + trial.lost
    version.rival = rival.number if rival else 0

    new_or_gone = version.editions.keys() ^ (rival.editions if rival else {}).keys()
    editions = project.editions.filter(pk__in=new_or_gone).defer("data")
    scopes = [*(Scope(project.pk, each.printer) for each in editions), *map(Scope.of, changed)]
    version.moved = trials.moved(version, rival, list(dict.fromkeys(scopes)))


def _finish(version: ModelVersion | None, course: Course, asked: bool, started: datetime) -> None:
    if course.has_read(started):
        return  # A run that began later has already ended.
    course.read_at, course.asked = started, course.asked and not asked
    course.save()
    if version:
        last = version.project.versions.aggregate(last=Max("number", default=0))["last"]
        version.number = last + 1
        version.save()
        if not version.is_worse and not course.paused:
            _put_into_use(version.project, version)


def _put_into_use(project: Project, version: ModelVersion | None) -> None:
    project.versions.filter(in_use=True).update(in_use=False)
    if version:
        project.versions.filter(pk=version.pk).update(in_use=True)
    ranking.renew(Scope(project.pk))
