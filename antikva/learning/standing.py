"""How a project's learning stands, for its admin."""

from typing import Any, NamedTuple

from antikva.jobs.models import Job, Kind
from antikva.learning.models import Course, ModelVersion
from antikva.learning.recipes import version_in_use
from antikva.projects.models import Project


class Standing(NamedTuple):
    in_use: ModelVersion | None
    # The latest version, if it was kept out of use for being worse.
    rejected: ModelVersion | None
    is_paused: bool
    is_learning: bool
    failure: Job | None

    @property
    def uses_base_model(self) -> bool:
        return self.in_use is None


class Source(NamedTuple):
    name: str
    size: int
    # Against the version that was in use when this one was made.
    growth: int


def of(project: Project) -> Standing:
    latest = project.versions.order_by("number").last()
    runs = project.jobs.filter(kind=Kind.REESTIMATE)
    last_run = runs.order_by("pk").last()
    return Standing(
        version_in_use(project.pk),
        latest if latest and latest.is_worse and not latest.in_use else None,
        Course.of(project.pk).paused,
        runs.unfinished().exists(),
        last_run if last_run and last_run.state == Job.State.FAILED else None,
    )


def sources(version: ModelVersion) -> list[Source]:
    """The texts and editions that it learnt from, what is new first."""
    project = version.project
    rival = project.versions.filter(number=version.rival).first()

    def listed(names: Any, now: dict[str, Any], before: dict[str, Any]) -> list[Source]:
        size, earlier = ({int(pk): kind[pk]["size"] for pk in kind} for kind in (now, before))
        return [
            Source(name, size.get(pk, 0), size.get(pk, 0) - earlier.get(pk, 0))
            for pk, name in names.order_by("pk")
            if pk in size or pk in earlier
        ]

    titles = project.texts.visible().values_list("pk", "title")
    found = listed(titles, version.texts, rival.texts if rival else {})
    names = project.editions.values_list("pk", "name")
    found += listed(names, version.editions, rival.editions if rival else {})
    return sorted(found, key=lambda source: -abs(source.growth))
