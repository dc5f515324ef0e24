"""Keeping the texts' words current: in the database by a job, and in memory for searches."""

import threading
from collections.abc import Sequence
from functools import lru_cache

from django.db.models import F, Q

from antikva import bulk
from antikva.projects.models import Project
from antikva.search.indexing import Words, catch_up
from antikva.search.lexicon import Lexicon
from antikva.search.models import Restore, TextIndex
from antikva.texts.models import Text, TextQuerySet

PROJECTS_IN_MEMORY = 3


def current(project: Project, texts: Sequence[Text]) -> dict[int, Words]:
    """The words of those ready texts, by their ids, with all that has been decided up to now."""
    held, lock = _in_memory(project.pk, project.created_at, Restore.objects.count())
    with lock:
        behind = [t for t in texts if t.pk not in held or held[t.pk].revision < t.revision]
        lexicon = Lexicon(project.pk)
        for batch in bulk.batches(behind, 100):
            stored = TextIndex.objects.filter(text__in=[text.pk for text in batch])
            newer = [
                pk
                for pk, revision in stored.values_list("text", "revision")
                if pk not in held or held[pk].revision < revision
            ]
            held |= {row.pk: Words.unpack(row) for row in stored.filter(text__in=newer)}
            for text in batch:
                if text.pk not in held or held[text.pk].revision < text.revision:
                    held[text.pk] = catch_up(text, held.get(text.pk) or Words(), lexicon)
        return {text.pk: held[text.pk] for text in texts}


@lru_cache(maxsize=PROJECTS_IN_MEMORY)
def _in_memory(*_key: object) -> tuple[dict[int, Words], threading.Lock]:
    return {}, threading.Lock()


def forget_words() -> None:
    """After a restore, revisions and terms' ids are used again, so no process may keep its own."""
    Restore.objects.create()


def outdated() -> TextQuerySet:
    return Text.objects.ready().filter(Q(index=None) | Q(index__revision__lt=F("revision")))


def store(text: Text, lexicon: Lexicon) -> None:
    """An older index may overwrite a newer one: it is only outdated then, not wrong."""
    row = TextIndex.objects.filter(text=text).first()
    index = catch_up(text, Words.unpack(row) if row else Words(), lexicon).pack(text)
    # One statement, because another worker may be storing this text's first index too.
    TextIndex.objects.bulk_create(
        [index],
        update_conflicts=True,
        unique_fields=["text"],
        update_fields=["revision", "pages", "printed", "normalized"],
    )
