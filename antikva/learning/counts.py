"""Counts in the database, named by their content, so that an unchanged text is stored once."""

import hashlib
import zlib
from collections import Counter
from collections.abc import Sequence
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


def add_up(project_id: int, digests: Sequence[str], on_trial: bool) -> Lessons:
    """Two texts that taught the same have one digest, which then counts twice."""
    total, words, times = Layer(), set[str](), Counter(digests)
    rows = Counts.objects.filter(project=project_id, digest__in=times).order_by("digest")
    for digest, data in rows.values_list("digest", "data"):
        stored = json.decode(zlib.decompress(data))
        layer = Layer.from_json((on_trial and stored["on_trial"]) or stored["layer"])
        words.update(stored["words"])
        for _ in range(times[digest]):
            total.units.update(layer.units)
            total.neighbours.update(layer.neighbours)
    return Lessons(total, words=sorted(words))


# Every text of a version needs the sum of all its counts.
add_up_version = lru_cache(maxsize=2)(add_up)
