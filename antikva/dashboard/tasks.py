from antikva.dashboard import summaries
from antikva.jobs import sweeper
from antikva.jobs.models import Job, Kind
from antikva.jobs.runner import handles

sweeper.routine(summaries.start_what_is_due)


@handles(Kind.SUMMARIZE)
def summarize(job: Job) -> None:
    summaries.summarize_all(job.project_id)
