"""Recording decisions."""

import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from django.db import connection
from django.utils.translation import gettext as _
from msgspec import json

from antikva import bulk, prepared
from antikva.proofreading import readings, units
from antikva.proofreading.commands import LONGEST_UNIT, Choice, Conflict, Outcome, Refused, Seen
from antikva.proofreading.models import Action, CurrentDecision, Decision, Method
from antikva.proofreading.units import Slot, Unit
from antikva.texts.models import CHECKED, Mark, Text, Token

ACCEPTED_PER_TRANSACTION = 1000
COLUMNS = [
    "action_id",
    "text_id",
    "token_id",
    "length",
    "is_word",
    "original",
    "form",
    "marks",
    "method",
    "proposed",
    "rank",
    "model_version",
    "replaces",
    "is_first",
]

_release = prepared.delete(lambda ids: CurrentDecision.objects.filter(decision__in=ids))
# Given the project as a condition, SQLite would go through all of its tokens.
_places = prepared.select(
    lambda ids: Token.objects.filter(pk__in=ids).values_list(
        "pk", "text__project", "text", "position"
    )
)
_made_by = prepared.select(
    lambda action, tokens: Decision.objects.filter(action=action, token__in=tokens).values_list(
        "pk", "token"
    )
)


class Placed(NamedTuple):
    """A choice for the tokens `start:stop`."""

    start: int
    stop: int
    choice: Choice


def check_open(text: Text) -> None:
    if text.deleted_at or not text.is_ready:
        raise Refused(_("“%(title)s” cannot be edited now.") % {"title": text.title})
    if text.stage == Text.Stage.APPROVED:
        raise Refused(_("“%(title)s” is approved, and so is read-only.") % {"title": text.title})


def record(action: Action, choices: Sequence[Choice], method: Method) -> Outcome:
    """Store the choices, in any texts of the action's project, except those that conflict."""
    outcome = Outcome()
    for text_id, placed in sorted(_place(choices, action.text.project_id).items()):
        with Text.writing(text_id) as text:
            check_open(text)
            _record_in(text, action, placed, method, outcome)
    return outcome


def accept(action: Action, threshold: float, revision: int) -> Outcome:
    """Accept in short transactions. Run again, it takes only what is left."""
    outcome = Outcome()
    previewed = action.text.readings.undecided().filter(p__gte=threshold, revision__lte=revision)
    starts = list(previewed.order_by("start").values_list("start", flat=True))
    for batch in bulk.batches(starts, ACCEPTED_PER_TRANSACTION):
        with Text.writing(action.text_id) as text:
            check_open(text)
            rows = previewed.filter(start__range=(batch[0], batch[-1]))
            placed = [
                Placed(start, stop, Choice(token, token, form))
                for start, stop, token, form in rows.values_list("start", "stop", "token", "form")
            ]
            _record_in(text, action, placed, Method.THRESHOLD, outcome)
    return outcome


def hold(leaving: Collection[int], entering: Iterable[tuple[int, Sequence[Slot]]]) -> None:
    """Change which decisions are current. The caller then refreshes the readings."""
    if leaving:
        _release(leaving)
    rows = [
        (t.id, decision, back) for decision, tokens in entering for back, t in enumerate(tokens)
    ]
    bulk.insert(CurrentDecision, ["token_id", "decision_id", "back"], rows)


def _place(choices: Sequence[Choice], project_id: int) -> dict[int, list[Placed]]:
    ids = {token for choice in choices for token in (choice.first, choice.last)}
    places = {token: place for token, project, *place in _places(ids) if project == project_id}
    if len(places) < len(ids):
        raise Refused(_("These words are no longer in the text."))
    by_text = defaultdict(list)
    taken = (0, -1)
    for choice in sorted(choices, key=lambda choice: places[choice.first]):
        (text_id, first), (other_text, last) = places[choice.first], places[choice.last]
        if (
            other_text != text_id
            or not first <= last < first + LONGEST_UNIT
            or (text_id, first) <= taken
        ):
            raise Refused(_("These words cannot be made one unit."))
        by_text[text_id].append(Placed(first, last + 1, choice))
        taken = (text_id, last)
    return by_text


def _record_in(
    text: Text, action: Action, placed: Sequence[Placed], method: Method, outcome: Outcome
) -> None:
    found = units.slots(text.pk, (at for start, stop, _ in placed for at in range(start, stop)))
    ranked = method != Method.THRESHOLD and any(choice.seen is None for *_, choice in placed)
    current = {unit.start: unit for unit in units.derive(text.pk, found, ranked)}
    action_id = Action._meta.pk.get_db_prep_value(action.pk, connection)
    rows, entering = [], {}
    leaving: set[int] = set()
    touched: set[int] = set()
    for start, stop, choice in placed:
        tokens = [found[at] for at in range(start, stop)]
        first, form = tokens[0], _tidy(choice)
        held = {token.decision: token for token in tokens if token.decision}
        unit = current.get(start)
        unchanged = unit and unit.state in CHECKED and (unit.stop, unit.form) == (stop, form)
        if (unchanged and first.marks == choice.marks) or (form is None and not held):
            continue
        if any(token.action not in choice.replaces for token in held.values()):
            outcome.conflicts.append(_conflict(choice, tokens, held.values()))
            continue
        if unchanged or method == Method.THRESHOLD:
            seen = Seen(form or "", first.rank if unchanged else 1, first.model_version)
        else:
            seen = choice.seen or _seen_now(unit, first, stop, form)
        is_word = any(token.is_word for token in tokens)
        what = (first.id, len(tokens), is_word, units.original_of(tokens), form, choice.marks)
        how = (method.value, seen.proposed, seen.rank, seen.model_version)
        rows.append((action_id, text.pk, *what, *how, json.encode(list(held)).decode(), not held))
        leaving.update(held)
        touched.update(range(start, stop))
        for token in held.values():
            touched.update(extent(token))
        if form is not None:
            entering[first.id] = tokens
    if not rows:
        return
    bulk.insert(Decision, COLUMNS, rows)
    # An action that was interrupted and repeated may have an older decision at a token.
    newest = {token: pk for pk, token in sorted(_made_by(action.pk, entering))}
    hold(leaving, [(pk, entering[token]) for token, pk in newest.items()])
    readings.refresh(text, touched)
    outcome.done += len(rows)


def extent(token: Slot) -> range:
    """The positions that the token's decision holds."""
    start = token.position - token.decision_back
    return range(start, start + token.decision_length)


def _tidy(choice: Choice) -> str | None:
    if choice.form is None:
        return None
    form = " ".join(choice.form.split())
    return form if choice.marks & Mark.FOREIGN.value else unicodedata.normalize("NFC", form)


def _seen_now(unit: Unit | None, first: Slot, stop: int, form: str | None) -> Seen:
    offered = [(c.text, c.start, c.stop) for c in unit.candidates] if unit else []
    chosen = (form, first.position, stop)
    if unit and unit.state not in CHECKED and (unit.form, unit.start, unit.stop) == chosen:
        return Seen(unit.form, 1, first.model_version)
    rank = offered.index(chosen) + 1 if chosen in offered else None
    return Seen(unit.form if unit else "", rank, first.model_version)


def _conflict(choice: Choice, tokens: Sequence[Slot], held: Collection[Slot]) -> Conflict:
    unseen = next(token.action for token in held if token.action not in choice.replaces)
    author = Action.objects.select_related("author").get(pk=unseen).author
    their_form = " ".join(token.form for token in held)
    actions = list({token.action for token in held})
    return Conflict(choice, units.original_of(tokens), their_form, str(author), actions)
