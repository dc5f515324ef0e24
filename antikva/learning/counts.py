"""Counts in the database, named by their content, so that an unchanged text is stored once."""

import hashlib
import zlib
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec import json

from antikva.learning.models import Counts
from normalizer.knowledge import Layer


class Lessons(NamedTuple):
    layer: Layer
    # The layer without the held-out decisions, if it is made of decisions.
    on_trial: Layer | None = None
    words: Sequence[str] = ()


def store(project_id: int, lessons: Lessons) -> str:
    on_trial = lessons.on_trial and lessons.on_trial.to_json()
    written = json.encode(
        {"layer": lessons.layer.to_json(), "on_trial": on_trial, "words": list(lessons.words)}
    )
    digest = hashlib.sha256(written).hexdigest()
    if not Counts.objects.filter(project=project_id, digest=digest).exists():
        row = Counts(project_id=project_id, digest=digest, data=zlib.compress(written))
        Counts.objects.bulk_create([row], ignore_conflicts=True)
    return digest


@lru_cache(maxsize=2)
def load(project_id: int, digests: frozenset[str], on_trial: bool) -> Mapping[str, Lessons]:
    """All of a version's counts at once, since each of its texts needs them all."""
    found = {}
    rows = Counts.objects.filter(project=project_id, digest__in=digests)
    for digest, data in rows.values_list("digest", "data"):
        stored = json.decode(zlib.decompress(data))
        layer = Layer.from_json((on_trial and stored["on_trial"]) or stored["layer"])
        found[digest] = Lessons(layer, words=stored["words"])
    return found
