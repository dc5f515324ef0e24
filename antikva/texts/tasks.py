from antikva.jobs import queue
from antikva.jobs.models import Job, Kind, Priority
from antikva.jobs.runner import handles
from antikva.texts import tokens
from normalizer.formats import plain


@handles(Kind.READ)
def read(job: Job) -> None:
    assert job.text
    tokens.store(job.text, plain.read(bytes(job.text.files.latest("pk").data)))
    queue.enqueue(Kind.NORMALIZE, job.project_id, job.text_id, priority=Priority.NEW_TEXT)
