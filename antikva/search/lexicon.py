"""Between a project's terms and their ids. The id 0 stands for no term."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager

import numpy as np
from django.db import transaction
from django.db.models import QuerySet
from numpy.typing import NDArray

from antikva import bulk, prepared
from antikva.catalogue.alphabet import sort_key
from antikva.projects.models import Project
from antikva.search.models import Term
from antikva.search.words import unmarked

Array = NDArray
TERMS_PER_TRANSACTION = 1000

_ids_of = prepared.select(
    lambda project, kind, texts: (
        terms(project, kind).filter(text__in=texts).values_list("text", "pk")
    )
)
_texts_of = prepared.select(lambda ids: Term.objects.filter(pk__in=ids).values_list("pk", "text"))
_orders_of = prepared.select(lambda ids: Term.objects.filter(pk__in=ids).values_list("pk", "order"))


class Lexicon:
    """It remembers the ids that it has looked up, so keep one for a run of texts."""

    def __init__(self, project_id: int) -> None:
        self.project_id = project_id
        self._ids: dict[Term.Kind, dict[str, int]] = defaultdict(lambda: {"": 0})

    def ids(self, kind: Term.Kind, texts: Iterable[str]) -> dict[str, int]:
        """Of those texts and more. Terms that are new are added."""
        known = self._ids[kind]
        for batch in bulk.batches(sorted(set(texts) - known.keys()), TERMS_PER_TRANSACTION):
            if not (new := self._look_up(kind, batch)):
                continue
            rows = {text: (self.project_id, int(kind), text, *_keys(kind, text)) for text in new}
            with adding(self.project_id):
                still_new = [rows[text] for text in self._look_up(kind, new)]
                bulk.insert(Term, ["project_id", "kind", "text", "bare", "order"], still_new)
            self._look_up(kind, new)
        return known

    def _look_up(self, kind: Term.Kind, texts: Collection[str]) -> list[str]:
        """Returns those that are not there."""
        self._ids[kind].update(_ids_of(self.project_id, int(kind), texts))
        return [text for text in texts if text not in self._ids[kind]]


def _keys(kind: Term.Kind, text: str) -> tuple[str, str]:
    if kind == Term.Kind.SPELLING:
        return unmarked(text.partition("\t")[0]), ""
    return unmarked(text.lower()), "" if kind == Term.Kind.TAG else sort_key(text)


@contextmanager
def adding(project_id: int) -> Iterator[None]:
    """One writer at a time, so that a project's terms are committed in the order of their ids."""
    with transaction.atomic():
        Project.objects.select_for_update(no_key=True).values("pk").get(pk=project_id)
        yield


def terms(project_id: int, kind: Term.Kind) -> QuerySet[Term]:
    return Term.objects.filter(project=project_id, kind=kind)


def texts(ids: Array) -> dict[int, str]:
    return dict([(0, ""), *_texts_of(distinct(ids).tolist())])


def ranks(ids: Array) -> Array:
    """Numbers that put the terms in alphabetical order."""
    keys = dict([(0, ""), *_orders_of(distinct(ids).tolist())])
    by_id = np.zeros(max(keys) + 1, np.int64)
    by_id[sorted(keys, key=keys.__getitem__)] = np.arange(len(keys))
    return by_id[ids]


def distinct(ids: Array) -> Array:
    return np.flatnonzero(np.bincount(ids))


def among(found: Array, ids: list[int]) -> Array:
    """Whether each is one of those ids. Many times faster than `np.isin`."""
    if len(ids) == 1:
        return np.asarray(found == ids[0])
    is_wanted = np.zeros(max(ids, default=0) + 2, bool)
    is_wanted[ids] = True
    return is_wanted.take(found, mode="clip")
