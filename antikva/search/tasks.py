from datetime import timedelta

from django.db.models import Q

from antikva.jobs import queue, sweeper
from antikva.jobs.models import Job, Kind, Priority
from antikva.jobs.runner import handles
from antikva.search import correspondences, shelf
from antikva.search.lexicon import Lexicon

# A search catches up by itself, so there is no hurry, and editors' decisions can pile up.
PAUSE = timedelta(seconds=15)
TOKENS_PER_JOB = 100_000


@sweeper.routine
def index_what_changed() -> None:
    runs = Job.objects.filter(kind=Kind.INDEX)
    occupied = (runs.unfinished() | runs.failed()).values("project")
    texts = shelf.outdated().filter(~Q(project__in=occupied), project__deleted_at=None)
    for project_id in texts.values_list("project", flat=True).distinct():
        queue.enqueue(Kind.INDEX, project_id, priority=Priority.BACKGROUND, delay=PAUSE)


@handles(Kind.INDEX)
def index(job: Job) -> None:
    lexicon, tokens = Lexicon(job.project_id), 0
    for text in shelf.outdated().filter(project=job.project_id).order_by("pk"):
        if tokens > TOKENS_PER_JOB:
            queue.enqueue(Kind.INDEX, job.project_id, priority=Priority.BACKGROUND)
            break
        shelf.store(text, lexicon)
        tokens += text.token_count
    correspondences.align_new(job.project_id)
