"""Real words that show each correspondence. This module loads the engine when it is imported."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from django.db.models import Q

from antikva.learning.scopes import Scope
from antikva.proofreading.tallies import spelling
from antikva.texts.models import CHECKED, Reading
from normalizer.alignment import letters
from normalizer.alignment.spellings import Spellings, unpack
from normalizer.compiled.arrays import Array
from normalizer.compiled.strings import Strings
from normalizer.knowledge import Pair
from normalizer.letters import keys
from normalizer.model import Model

EXAMPLES = 3
# Of the checked units, and again of the others.
SAMPLED_UNITS = 12_000
SAMPLED_TEXTS = 30


class Example(NamedTuple):
    original: str
    form: str
    # Null in a word of the base model's training prints.
    text_id: int | None = None
    token_id: int | None = None
    is_checked: bool = False


class Use(NamedTuple):
    times: int
    examples: list[Example]


def in_texts(model: Model, scope: Scope) -> dict[Pair, Use]:
    """In a sample of the scope's units. Checked examples come first, and then the commonest."""
    sample = list(_sample(scope))
    originals = keys((each.original for each in sample), model.statistics.kept_variants)
    pairs = [
        (original.replace(" ", ""), form)
        for original, form in zip(originals, keys(each.form for each in sample), strict=True)
    ]
    first = dict(zip(pairs[::-1], sample[::-1], strict=True))
    times = Counter(pair for pair in pairs if letters.can_align(*pair))
    ranked = sorted(times, key=lambda pair: (not first[pair].is_checked, -times[pair]))
    if not ranked:
        return {}
    forms, words = (Strings.of(list(side)) for side in zip(*ranked, strict=True))
    aligned = letters.align(forms, words, model.statistics.alignment).spellings
    weights = np.array([times[pair] for pair in ranked])
    return {
        pair: Use(int(weights[rows].sum()), [first[ranked[row]] for row in _first(rows)])
        for pair, rows in _uses(aligned)
    }


def in_base_model(model: Model) -> dict[Pair, list[Example]]:
    memory = model.statistics.memory
    spellings = memory.spellings.take(np.argsort(-memory.counts, kind="stable"))
    uses = {pair: _first(rows) for pair, rows in _uses(spellings)}
    used = spellings.take(np.array([row for rows in uses.values() for row in rows], np.int64))
    words = map(Example, used.forms.to_list(), used.words.to_list(), strict=True)
    return {pair: list(dict.fromkeys(next(words) for _ in rows)) for pair, rows in uses.items()}


def _sample(scope: Scope) -> Iterator[Example]:
    texts = scope.texts().ready().order_by("pk")
    unchecked = Q(is_word=True) & ~Q(state__in=CHECKED)
    for is_checked in True, False:
        chosen = texts.filter(checked__gt=0).order_by("-checked") if is_checked else texts
        ids = list(chosen.values_list("pk", flat=True)[:SAMPLED_TEXTS])
        for pk in ids:
            readings = Reading.objects.filter(text=pk).order_by("start")
            units = readings.teaching() if is_checked else readings.filter(unchecked)
            rows = units.values_list("original", "form", "token")[: SAMPLED_UNITS // len(ids)]
            for original, form, token in rows:
                yield Example(original, spelling(form), pk, token, is_checked)


def _uses(spellings: Spellings) -> Iterator[tuple[Pair, Array]]:
    """Each correspondence with the rows that have it, in order; a row once for each time."""
    steps = spellings.steps()
    order = np.lexsort((steps.moderns, steps.originals))
    originals, moderns, rows = steps.originals[order], steps.moderns[order], steps.rows[order]
    starts: Array = np.flatnonzero(np.diff(originals, prepend=-1) | np.diff(moderns, prepend=-1))
    for start, stop in zip(starts.tolist(), [*starts[1:].tolist(), len(rows)], strict=True):
        yield (unpack(int(originals[start])), unpack(int(moderns[start]))), rows[start:stop]


def _first(rows: Array) -> list[int]:
    return list(dict.fromkeys(rows[: 4 * EXAMPLES].tolist()))[:EXAMPLES]
