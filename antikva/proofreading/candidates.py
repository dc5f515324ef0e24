"""How candidates are stored: each form once for its original and text, and numbers at a token.

A stored list is JSON with one entry for each candidate, probabilities in ten-thousandths:
`[index, p, p_alone]` for one with the unit's own extent, by its index in `FormCandidates`, and
`[form, p, p_alone, start, stop]` for any other, with its extent counted from the unit's start.
"""

from collections.abc import Collection, Iterable, Sequence

from msgspec import json

from antikva import bulk, prepared
from antikva.proofreading.models import FormCandidates
from antikva.texts.models import KEY_LENGTH, Text
from normalizer.units import Candidate, Unit

SCALE = 10_000
FORMS_PER_TRANSACTION = 600

_forms = prepared.select(
    lambda text, originals: FormCandidates.objects.filter(
        text=text, original__in=originals
    ).values_list("original", "forms"),
    item_by_item=True,
)


def forms_of(text_id: int, originals: Collection[str]) -> dict[str, list[str]]:
    wanted = {original[:KEY_LENGTH] for original in originals}
    found = {key: json.decode(forms) for key, forms in _forms(text_id, wanted)} if wanted else {}
    return {original: found.setdefault(original[:KEY_LENGTH], []) for original in originals}


def remember(text_id: int, units: Iterable[tuple[str, Unit]]) -> dict[str, list[str]]:
    """Store the units' new forms. Lists only grow, so older proposals' indices stay right."""
    offered: dict[str, dict[str, None]] = {}
    for original, unit in units:
        forms = offered.setdefault(original, {})
        for form, _, start, stop, _ in unit.candidates:
            if start == unit.start and stop == unit.stop:
                forms[form] = None
    known = forms_of(text_id, offered)
    lacking = [original for original in offered if offered[original].keys() - known[original]]
    for batch in bulk.batches(lacking, FORMS_PER_TRANSACTION):
        with Text.writing(text_id):
            grown = forms_of(text_id, batch)
            for original, listed in grown.items():
                listed += [form for form in offered[original] if form not in listed]
            rows = {key[:KEY_LENGTH]: json.encode(listed).decode() for key, listed in grown.items()}
            FormCandidates.objects.filter(text_id=text_id, original__in=rows).delete()
            columns = ["text_id", "original", "forms"]
            bulk.insert(FormCandidates, columns, [(text_id, *row) for row in rows.items()])
        known |= grown
    return known


def encode(unit: Unit, forms: Sequence[str]) -> str:
    return json.encode(
        [
            (forms.index(form), int(p * SCALE), int(alone * SCALE))
            if start == unit.start and stop == unit.stop
            else (form, int(p * SCALE), int(alone * SCALE), start - unit.start, stop - unit.start)
            for form, p, start, stop, alone in unit.candidates
        ]
    ).decode()


def decode(
    stored: str, forms: Sequence[str], start: int, stop: int, top: int | None = None
) -> list[Candidate]:
    return [
        Candidate(forms[entry[0]], entry[1] / SCALE, start, stop, entry[2] / SCALE)
        if len(entry) == 3
        else Candidate(
            entry[0], entry[1] / SCALE, start + entry[3], start + entry[4], entry[2] / SCALE
        )
        for entry in json.decode(stored)[:top]
    ]
