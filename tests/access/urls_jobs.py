from antikva.jobs import queue
from antikva.jobs.models import Kind, Priority
from tests.access.walk import Visit, Who


def visits(world):
    job = queue.enqueue(Kind.NORMALIZE, world.project.pk, world.text.pk, priority=Priority.NEW_TEXT)
    return [
        Visit("jobs:retry", Who.ADMIN, [job.pk], post={}),
        Visit("jobs:cancel", Who.ADMIN, [job.pk], post={}),
    ]
