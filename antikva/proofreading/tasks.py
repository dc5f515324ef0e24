from antikva.jobs.models import Job, Kind
from antikva.jobs.runner import handles
from antikva.proofreading import readings


@handles(Kind.SPREAD)
def spread(job: Job) -> None:
    assert job.text
    readings.spread(job.text)
