"""Having the engine propose forms for a text, one chunk a job."""

from bisect import bisect_right
from datetime import timedelta

from django.db.models import F, QuerySet
from django.utils import timezone

from antikva.jobs import queue
from antikva.jobs.models import Job, Kind, Priority
from antikva.learning import engines
from antikva.learning.recipes import Recipe, version_in_use
from antikva.learning.scopes import Scope
from antikva.proofreading import proposals
from antikva.proofreading.models import Bookmark
from antikva.texts import tokens
from antikva.texts.models import Text

# A text counts as open for this long after someone last moved in it.
OPEN_FOR = timedelta(minutes=30)


def renew(scope: Scope) -> None:
    """Call this in the transaction that changes what the engine knows about the scope."""
    queue.enqueue(Kind.RERANK, scope.project_id, priority=Priority.NEW_TEXT, scope=scope.name)


def request_all(scope: Scope) -> None:
    """Open texts go first. Those with nothing left to decide are passed by."""
    texts = scope.texts().filter(token_count__gt=0).exclude(stage=Text.Stage.APPROVED)
    finished = texts.ready().filter(units=F("checked") + F("accepted") + F("imported"))
    opened = set(_in_use().filter(text__in=texts).values_list("text", flat=True))
    wanting = texts.exclude(pk__in=finished).order_by("pk").values_list("pk", flat=True)
    for pk in sorted({*wanting, *opened}, key=lambda pk: (pk not in opened, pk)):
        priority = Priority.OPEN_TEXT if pk in opened else Priority.BACKGROUND
        queue.enqueue(Kind.NORMALIZE, scope.project_id, pk, priority=priority)


def hurry_open_texts() -> None:
    """Someone may open a text while it waits its turn."""
    waiting = Job.objects.due().filter(kind__in=[Kind.NORMALIZE, Kind.RANK])
    late = waiting.filter(priority__gt=Priority.OPEN_TEXT, text__in=_in_use().values("text"))
    if late.exists():
        late.update(priority=Priority.OPEN_TEXT)


def request(text: Text, priority: Priority) -> None:
    """Ask for new proposals with the version in use. Slower jobs cannot overwrite them."""
    starts = engines.study(text).chunk_starts
    places = _in_use().filter(text=text).values_list("token__position", flat=True)
    on_screen = {starts[bisect_right(starts, place) - 1] for place in places}
    with Text.writing(text.pk) as locked:
        locked.generation += 1
        for start in starts:
            urgency = max(priority, Priority.REST_OF_NEW_TEXT) if start else priority
            urgency = min(urgency, Priority.OPEN_PAGE) if start in on_screen else urgency
            queue.enqueue(Kind.RANK, text.project_id, text.pk, priority=urgency, position=start)


def rank_chunk(text: Text, position: int) -> None:
    """`text` must have been read before anything else, for its generation to be a safe label."""
    if text.stage == Text.Stage.APPROVED:
        return
    starts = [*engines.study(text).chunk_starts, text.token_count]
    following = bisect_right(starts, position)
    start, stop = starts[following - 1], starts[following]
    version = version_in_use(text.project_id)
    engine = engines.normalizer(Recipe.of(Scope.of(text), version), text)
    chunk = tokens.load(text, start, stop)
    units = engine.normalize(chunk, boundaries=sorted(proposals.boundaries(text, start, stop)))
    number = version.number if version else 0
    proposals.store(text, start, chunk, units, generation=text.generation, model_version=number)


def _in_use() -> QuerySet[Bookmark]:
    return Bookmark.objects.filter(seen_at__gt=timezone.now() - OPEN_FOR)
