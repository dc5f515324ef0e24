"""Which undecided words a rule would change, found by really ranking them with and without it."""

import time
from collections import Counter
from typing import NamedTuple

from django.db.models import Count, Min

from antikva.learning import engines, rules
from antikva.learning.excerpts import Excerpts
from antikva.learning.recipes import Recipe
from antikva.learning.scopes import Scope
from antikva.texts.models import Reading, Text
from normalizer.knowledge import Rule
from normalizer.letters import key

# Someone is waiting, so no further text is begun after this long.
SECONDS = 3.0
MOST_FORMS_IN_A_TEXT = 1000


class Change(NamedTuple):
    example: Reading
    before: str | None
    after: str | None
    occurrences: int


class Preview(NamedTuple):
    changes: list[Change]
    forms_tried: int
    texts_left_out: int
    forms_left_out: int


def preview(scope: Scope, rule: Rule) -> Preview:
    texts = scope.texts().ready().exclude(stage=Text.Stage.APPROVED).order_by("-pk")
    waiting = [text for text in texts.select_related("print__printer") if text.undecided]
    examples: dict[tuple[str, str | None, str | None], Reading] = {}
    occurrences: Counter[tuple[str, str | None, str | None]] = Counter()
    tried = left_out = 0
    engines.base_model(scope.project_id)
    deadline = time.monotonic() + SECONDS
    while waiting and (not tried or time.monotonic() < deadline):
        text = waiting.pop()
        forms = text.readings.undecided().filter(key__contains=key(rule.original)).values("key")
        counted = forms.annotate(n=Count("pk"), first=Min("token")).order_by("-n", "first")
        found = list(counted.values_list("first", "n"))
        times = dict(found[:MOST_FORMS_IN_A_TEXT])
        tried, left_out = tried + len(times), left_out + len(found) - len(times)
        if not (readings := list(Reading.objects.filter(pk__in=times))):
            continue
        now = Recipe.current(Scope.of(text))
        then = now._replace(rules=rules.in_force(Scope.of(text), supposing=(scope, rule)))
        excerpts = Excerpts(text, [(reading.start, reading.stop) for reading in readings])
        read = [excerpts.read_by(engines.normalizer(recipe, text)) for recipe in (now, then)]
        for reading, before, after in zip(readings, *read, strict=True):
            if before != after:
                examples.setdefault((reading.key, before, after), reading)
                occurrences[reading.key, before, after] += times[reading.pk]
    changes = [Change(examples[what], *what[1:], n) for what, n in occurrences.most_common()]
    return Preview(changes, tried, len(waiting), left_out)
