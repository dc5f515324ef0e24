"""Keeping the stored reading in step with proposals and decisions."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from django.db.models import QuerySet

from antikva import bulk, prepared
from antikva.jobs import queue
from antikva.jobs.models import Kind, Priority
from antikva.proofreading import tallies, units
from antikva.texts.models import CHECKED, Reading, State, Text

# How many other occurrences a decision rewrites before it is acknowledged. A job does the rest.
AT_ONCE = 60
UNITS_PER_TRANSACTION = 200


class Row(NamedTuple):
    start: int
    stop: int
    token_id: int
    is_word: bool
    original: str
    key: str
    form: str
    form_key: str
    lesson: str
    state: int
    marks: int
    p: float


def _undecided(text: int, keys: Collection[str]) -> QuerySet[Reading, int]:
    rows = Reading.objects.undecided().filter(text=text, key__in=keys)
    return rows.values_list("start", flat=True)


_stored = prepared.select(
    lambda tokens: Reading.objects.filter(pk__in=tokens).values_list(*Row._fields),
    item_by_item=True,
)
_remove = prepared.delete(lambda tokens: Reading.objects.filter(pk__in=tokens))
_some_undecided = prepared.select(lambda text, keys: _undecided(text, keys)[: AT_ONCE + 1])
_undecided_between = prepared.select(
    lambda text, keys, low, high: _undecided(text, keys).filter(start__gte=low, start__lte=high)
)


def refresh(text: Text, positions: Iterable[int], touch: bool = True) -> None:
    """Derive the readings there again, inside `Text.writing`.

    With `touch`, open pages fetch the units again even if they read as before.
    """
    positions = set(positions)
    old, new = _stored_and_derived(text, positions)
    if not touch:
        old, new = old - new, new - old
    if touch or any(row.state for row in old | new):
        text.edited = text.revision
    if old:
        _remove([row.token_id for row in old])
    written = [(*row, text.pk, text.revision) for row in sorted(new)]
    bulk.insert(Reading, [*Row._fields, "text_id", "revision"], written)

    changes: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for sign, rows in ((-1, old), (1, new)):
        _add_to_totals(text, rows, sign)
        for row in rows:
            if row.lesson and row.state in CHECKED:
                changes[row.key][row.lesson] += sign
    if changes and (moved := tallies.add(text.pk, changes)):
        _spread_near(text, moved, min(positions))


def _stored_and_derived(text: Text, positions: Iterable[int]) -> tuple[set[Row], set[Row]]:
    found = units.slots(text.pk, positions)
    if not found:
        return set(), set()
    derived = _rows(units.derive(text.pk, found, ranked=False))
    return set(map(Row._make, _stored([slot.id for slot in found.values()]))), set(derived)


def _rows(derived: Sequence[units.Unit]) -> Iterable[Row]:
    for unit, form_key in zip(derived, units.keys_of(u.form for u in derived), strict=True):
        teaches = unit.is_word and unit.state >= State.IMPORTED
        yield Row(
            unit.start,
            unit.stop,
            unit.tokens[0].id,
            unit.is_word,
            unit.original,
            unit.key,
            unit.form,
            form_key,
            tallies.lesson(unit.form, unit.marks) if teaches else "",
            int(unit.state),
            unit.marks,
            unit.p,
        )


def _add_to_totals(text: Text, rows: Collection[Row], sign: int) -> None:
    states: Counter[int] = Counter(row.state for row in rows if row.is_word)
    text.covered += sign * sum(row.stop - row.start for row in rows)
    text.units += sign * states.total()
    text.checked += sign * sum(states[state] for state in CHECKED)
    text.accepted += sign * states[State.ACCEPTED]
    text.imported += sign * states[State.IMPORTED]


def _spread_near(text: Text, keys: list[str], position: int) -> None:
    starts = _some_undecided(text.pk, keys)
    if len(starts) > AT_ONCE:
        near = _undecided_between(text.pk, keys, position - 300, position + 600)
        starts = sorted(near, key=lambda start: abs(start - position))[:AT_ONCE]
        tallies.mark_stale(text.pk, keys)
        queue.enqueue(Kind.SPREAD, text.project_id, text.pk, priority=Priority.EDITOR_WAITS)
    refresh(text, starts, touch=False)


def spread(text: Text) -> None:
    """Bring the decisions to the occurrences that were too many to rewrite at once."""
    for key, counts in text.tallies.filter(stale=True).values_list("key", "counts"):
        starts = list(_undecided(text.pk, [key]))
        for batch in bulk.batches(starts, UNITS_PER_TRANSACTION):
            # Most are as they should be, and finding that out needs no lock.
            old, new = _stored_and_derived(text, batch)
            if outdated := [row.start for row in new - old]:
                with Text.writing(text.pk) as locked:
                    refresh(locked, outdated, touch=False)
        # If the form was decided again meanwhile, it stays stale for the next job.
        text.tallies.filter(key=key, counts=counts).update(stale=False)
