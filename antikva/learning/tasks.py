from antikva.jobs.models import Job, Kind, Priority
from antikva.jobs.runner import handles
from antikva.learning import estimation, ranking


@handles(Kind.NORMALIZE)
def normalize(job: Job) -> None:
    assert job.text
    ranking.request(job.text, Priority(job.priority))


@handles(Kind.RANK)
def rank(job: Job) -> None:
    assert job.text
    ranking.rank_chunk(job.text, job.arguments["position"])


@handles(Kind.REESTIMATE)
def reestimate(job: Job) -> None:
    estimation.reestimate(job.project)
