"""From decisions and editions to counts."""

from collections.abc import Iterable
from typing import NamedTuple

from antikva.learning.counts import Lessons
from antikva.learning.models import Edition
from antikva.proofreading.tallies import spelling
from antikva.texts.models import Text
from normalizer.formats import modern, pairs
from normalizer.knowledge import Layer, Pair, words_of
lazy from normalizer.alignment import passages

# Every fifth stretch of a text is held out. It is the same for every version, so that none of the
# versions compared in a trial has seen it.
STRETCH_TOKENS = 20
HELD_OUT_ONE_IN = 5


class Checked(NamedTuple):
    start: int
    stop: int
    original: str
    form: str

    @property
    def is_held_out(self) -> bool:
        return self.start // STRETCH_TOKENS % HELD_OUT_ONE_IN == 1


def checked(text: Text, imported: bool = False) -> list[Checked]:
    """The units whose spelling a person checked."""
    rows = text.readings.teaching(imported).order_by("start").values_list(*Checked._fields)
    return [Checked(start, stop, original, spelling(form)) for start, stop, original, form in rows]


def runs(units: Iterable[Checked]) -> list[list[Pair]]:
    found: list[list[Pair]] = []
    previous_stop = -1
    for start, stop, original, form in units:
        if start != previous_stop:
            found.append([])
        found[-1].append((original, form))
        previous_stop = stop
    return found


def of_decisions(units: list[Checked]) -> Lessons:
    kept = (unit for unit in units if not unit.is_held_out)
    return Lessons(Layer.count(runs(units)), on_trial=Layer.count(runs(kept)))


def of_edition(edition: Edition) -> Lessons:

    if edition.kind == Edition.Kind.MODERN:
        return Lessons(Layer(), words=words_of(modern.read(bytes(edition.data))))
    return Lessons(Layer.count(passages.runs(pairs.read(bytes(edition.data)))))
