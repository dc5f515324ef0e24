from contextlib import suppress

from django.http import Http404

from antikva.jobs import runner, sweeper
from antikva.jobs.models import Job, Kind, Priority
from antikva.jobs.runner import handles
from antikva.learning import estimation, ranking, schedule
from antikva.learning.scopes import Scope

sweeper.routine(schedule.start_what_is_due)
sweeper.routine(ranking.hurry_open_texts)


@handles(Kind.NORMALIZE)
def normalize(job: Job) -> None:
    assert job.text
    ranking.request(job.text, Priority(job.priority))


@handles(Kind.RANK)
def rank(job: Job) -> None:
    assert job.text
    ranking.rank_chunk(job.text, job.arguments["position"])


@handles(Kind.RERANK)
def rerank(job: Job) -> None:
    with suppress(Http404):  # Its text has been deleted since.
        ranking.request_all(Scope.named(job.project, job.arguments["scope"]))


@handles(Kind.REESTIMATE)
def reestimate(job: Job) -> None:
    estimation.reestimate(job.project, lambda: runner.is_wanted(job))
