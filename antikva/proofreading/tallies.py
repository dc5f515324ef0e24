"""What a decision does at once to the undecided occurrences of its form in the same text."""

from collections import Counter
from collections.abc import Collection, Mapping

import regex
from django.db.models import QuerySet
from msgspec import json

from antikva import bulk, prepared
from antikva.proofreading.models import Tally
from antikva.texts.models import Mark
from normalizer.units import Candidate

Weights = Mapping[str, float]

# The model's opinion weighs as much as this many decisions, so that one decision outweighs it
# unless the neighbours make the decided form about three times less likely.
MODEL_WEIGHT = 0.3
# Beyond this many decisions only their proportions matter, so that further ones cost nothing.
MOST_DECISIONS = 6
SURE = 0.99
# Probabilities below this are too rough to say what the context added.
SMOOTHING = 0.01

_PUNCTUATION_AROUND = regex.compile(r"^\W+|\W+$")


def _of(text: int, keys: Collection[str]) -> QuerySet[Tally]:
    return Tally.objects.filter(text=text, key__in=keys)


_stored = prepared.select(
    lambda text, keys: _of(text, keys).values_list("key", "counts", "stale"), item_by_item=True
)
_remove = prepared.delete(_of)
mark_stale = prepared.update(_of, stale=True)


def spelling(form: str) -> str:
    """
    >>> spelling("„Világ,")
    'Világ'
    """
    return form if form.isalpha() else _PUNCTUATION_AROUND.sub("", form)


def lesson(form: str, marks: int) -> str:
    """What a decided form says about other occurrences. Only a name's capital carries over.

    >>> lesson("Föl,", 0), lesson("Pál", Mark.NAME), lesson("föl", Mark.UNCERTAIN)
    ('föl', 'Pál', '')
    """
    if marks not in (0, Mark.NAME) or "[" in form:
        return ""
    return spelling(form) if marks else spelling(form).lower()


def weigh(counts: Mapping[str, int]) -> dict[str, float]:
    """
    >>> weigh({"föl": 2}), weigh({"föl": 300, "fül": 100, "fél": 1})
    ({'föl': 2.0}, {'föl': 4.5, 'fül': 1.5})
    """
    scale = MOST_DECISIONS / max(MOST_DECISIONS, sum(counts.values()))
    return {form: weight for form, n in counts.items() if (weight := round(2 * n * scale) / 2)}


def counts_of(text_id: int, keys: Collection[str]) -> dict[str, Counter[str]]:
    return {key: Counter(json.decode(counts)) for key, counts, _ in _stored(text_id, keys)}


def add(text_id: int, changes: Mapping[str, Counter[str]]) -> list[str]:
    """Add to the tallies, or take from them. Returns the keys whose weights have changed."""
    old = {row[0]: row[1:] for row in _stored(text_id, changes)}
    rows, moved = [], []
    for key, change in changes.items():
        counts, stale = old.get(key, ("{}", False))
        before: Counter[str] = Counter(json.decode(counts))
        after = before + change
        rows.append((text_id, key, json.encode(dict(after)).decode(), stale))
        if weigh(before) != weigh(after):
            moved.append(key)
    if old:
        _remove(text_id, old)
    bulk.insert(Tally, ["text_id", "key", "counts", "stale"], rows)
    return moved


def blend(candidates: list[Candidate], weights: Weights) -> list[Candidate]:
    """Rank again with the decisions: p′(A) ∝ MODEL_WEIGHT · p(A) + n(A) · p(A) / p_alone(A).

    Having *fwl* decided as *fül* turns an open case, but not one whose neighbours want *föl*:

    >>> def best(p_of_ear):
    ...     up = Candidate("föl", 1 - p_of_ear, 0, 1, p_alone=0.6)
    ...     ear = Candidate("fül", p_of_ear, 0, 1, p_alone=0.4)
    ...     return blend([up, ear], {"fül": 1})[0].text
    >>> best(0.4), best(0.02)
    ('fül', 'föl')
    """
    best = candidates[0]
    if best.p >= SURE and weights.keys() <= {best.text, best.text.lower()}:
        return candidates
    own = [c for c in candidates if (c.start, c.stop) == (best.start, best.stop)]
    others = [c for c in candidates if c not in own]
    extent_p = max(1 - sum(c.p for c in others), SMOOTHING)
    scores = {c.text: MODEL_WEIGHT * c.p / extent_p for c in own}
    p_alone = {c.text: c.p_alone for c in own}
    total = MODEL_WEIGHT
    for taught, n in weights.items():
        match = next((c for c in own if c.text.lower() == taught.lower()), None)
        context = (match.p / extent_p + SMOOTHING) / (match.p_alone + SMOOTHING) if match else 1
        form = match.text if match and taught.islower() else cased_like(best.text, taught)
        scores[form] = scores.get(form, 0) + n * context
        total += n * context
    first, *rest = (
        Candidate(form, extent_p * score / total, best.start, best.stop, p_alone.get(form, 0))
        for form, score in sorted(scores.items(), key=lambda scored: -scored[1])
    )
    return [first, *sorted(rest + others, key=lambda c: -c.p)]


def cased_like(model: str, form: str) -> str:
    """
    >>> cased_like("Es", "és"), cased_like("es", "és"), cased_like("pal", "Pál")
    ('És', 'és', 'Pál')
    """
    return form[:1].upper() + form[1:] if model[:1].isupper() else form
