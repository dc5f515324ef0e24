"""Having the engine propose forms for a text, one chunk a job."""

from bisect import bisect_right

from antikva.jobs import queue
from antikva.jobs.models import Kind, Priority
from antikva.learning import engines
from antikva.proofreading import proposals
from antikva.texts import tokens
from antikva.texts.models import Text


def request(text: Text, priority: Priority) -> None:
    """Ask for new proposals with the version in use. Slower jobs cannot overwrite them."""
    starts = engines.study(text).chunk_starts
    with Text.writing(text.pk) as locked:
        locked.generation += 1
        for start in starts:
            urgency = max(priority, Priority.REST_OF_NEW_TEXT) if start else priority
            queue.enqueue(Kind.RANK, text.project_id, text.pk, priority=urgency, position=start)


def rank_chunk(text: Text, position: int) -> None:
    """`text` must have been read before anything else, for its generation to be a safe label."""
    starts = [*engines.study(text).chunk_starts, text.token_count]
    following = bisect_right(starts, position)
    start, stop = starts[following - 1], starts[following]
    version = engines.version_in_use(text)
    chunk = tokens.load(text, start, stop)
    decided = proposals.boundaries(text, start, stop)
    units = engines.normalizer(text, version).normalize(chunk, boundaries=sorted(decided))
    proposals.store(text, start, chunk, units, generation=text.generation, model_version=version)
