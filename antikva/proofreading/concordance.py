"""Units with the words around them, and the occurrences that one decision may settle."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Q
from msgspec import json

from antikva.proofreading import tallies, units
from antikva.proofreading.commands import MOST_CHOICES, Choice
from antikva.proofreading.models import Action
from antikva.proofreading.units import Unit
from antikva.texts.models import CHECKED, Reading, State, Text, TextQuerySet

CONTEXT_TOKENS = 6
# Of each kind: those that are ticked, and those that are not.
SHOWN = 100


@dataclass
class Hit:
    text: Text
    unit: Unit
    form: str = ""
    ticked: bool = False
    left: str = ""
    right: str = ""
    author: str = ""

    @property
    def suggested(self) -> str:
        return max(self.unit.candidates, key=lambda candidate: candidate.p).text

    @property
    def choice(self) -> Choice:
        first, last = self.unit.tokens[0], self.unit.tokens[-1]
        replaces = [first.action] if first.decision else []
        return Choice(first.id, last.id, self.form, self.unit.marks, replaces)

    @property
    def choice_json(self) -> str:
        return json.encode(self.choice).decode()


@dataclass
class Occurrences:
    offered: list[str]
    shown: list[Hit]
    # Ticked as one, being too many to list.
    more: list[Hit]
    left_out: int
    already_so: int

    @property
    def more_json(self) -> str:
        return json.encode([hit.choice for hit in self.more]).decode()


def hits_at(text: Text, starts: Sequence[int]) -> list[Hit]:
    found = {unit.start: unit for unit in units.load(text.pk, starts, ranked=False)}
    return with_context([Hit(text, found[at], found[at].form) for at in starts if at in found])


def with_context(hits: list[Hit]) -> list[Hit]:
    by_text = defaultdict(list)
    for hit in hits:
        by_text[hit.text].append(hit)
    actions = {hit.unit.tokens[0].action for hit in hits if hit.unit.state}
    authors = {
        a.pk: a.author for a in Action.objects.filter(pk__in=actions).select_related("author")
    }
    for text, own in by_text.items():
        sides = [
            (
                range(hit.unit.start - CONTEXT_TOKENS, hit.unit.start),
                range(hit.unit.stop, hit.unit.stop + CONTEXT_TOKENS),
            )
            for hit in own
        ]
        around = text.tokens.filter(
            position__in={at for pair in sides for side in pair for at in side}
        )
        printed = {
            at: f"{' ' if before else ''}{transcription[:40]}"
            for at, before, transcription in around.values_list(
                "position", "before", "transcription"
            )
        }
        for hit, pair in zip(own, sides, strict=True):
            hit.left, hit.right = ("".join(printed.get(at, "") for at in side) for side in pair)
            hit.author = str(authors.get(hit.unit.tokens[0].action, ""))
    return hits


def occurrences(texts: TextQuerySet, reading: Reading, form: str) -> Occurrences:
    """All are ticked, but those that are decided already and those whose context disagrees."""
    origin = next(u for u in units.load(reading.text_id, [reading.start]) if u.stop > reading.start)
    offered = [
        c.text for c in origin.candidates if (c.start, c.stop) == (origin.start, origin.stop)
    ]
    wanted = tallies.spelling(form) or form
    # Where the model put a capital here, it is left to the model in the other places too.
    if wanted.istitle() and offered and offered[0][:1].isupper():
        wanted = wanted.lower()
    editable = texts.ready().exclude(stage=Text.Stage.APPROVED).in_bulk()
    same = Reading.objects.filter(text__in=editable, key=reading.key)
    settled = Q(state__in=CHECKED, form_key=units.keys_of([wanted])[0])
    starts = defaultdict(set)
    open_ones = same.exclude(settled)
    for text_id, start in open_ones.order_by("state").values_list("text", "start")[:MOST_CHOICES]:
        starts[text_id].add(start)
    hits = []
    for text_id in sorted(starts, key=lambda pk: (pk != reading.text_id, pk)):
        found = units.slots(text_id, starts[text_id])
        for unit in units.derive(text_id, found, supposing={reading.key: {wanted: 1}}):
            if unit.start in starts[text_id]:
                hits.append(_judge(editable[text_id], unit, wanted, reading, form))
    # The least sure are listed, so that those that go unseen are the safest.
    ticked = sorted((hit for hit in hits if hit.ticked), key=lambda hit: hit.unit.p)
    others = sorted((hit for hit in hits if not hit.ticked), key=lambda hit: hit.unit.state)
    shown = with_context(others[:SHOWN] + ticked[:SHOWN])
    return Occurrences(
        offered[:9], shown, ticked[SHOWN:], len(others[SHOWN:]), same.filter(settled).count()
    )


def _judge(text: Text, unit: Unit, wanted: str, origin: Reading, typed: str) -> Hit:
    undecided = unit.state is State.UNDECIDED
    if unit.tokens[0].id == origin.token_id:
        return Hit(text, unit, typed, undecided)
    best = max(unit.candidates, key=lambda candidate: candidate.p, default=None)
    agrees = best is None or (best.text.lower(), best.start, best.stop) == (
        wanted.lower(),
        unit.start,
        unit.stop,
    )
    form = best.text if best and agrees else tallies.cased_like(unit.form, wanted)
    return Hit(text, unit, form, undecided and agrees)
