"""The channel as a table for people, and as a spreadsheet."""

from collections.abc import Mapping
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from antikva.input_errors import describe
from antikva.learning import engines, rules
from antikva.learning.models import RULE_KINDS, CorrespondenceRule
from antikva.learning.recipes import Recipe
from antikva.learning.scopes import Scope
from normalizer.errors import InputError
from normalizer.formats import sheets
from normalizer.knowledge import Pair, Rule, RuleKind
lazy from antikva.learning import examples

MOST_RULES = 1000
TITLE_ROWS = 10
COLUMNS = {
    "original": gettext_lazy("In the print"),
    "modern": gettext_lazy("Modern"),
    "rule": gettext_lazy("Rule"),
    "here": gettext_lazy("In the texts"),
    "count": gettext_lazy("In the model"),
    "p": gettext_lazy("Probability"),
    "examples": gettext_lazy("Examples"),
}


# An alias is evaluated late; the field's own annotation would load the engine with this module.
type Examples = list[examples.Example]


class Row(NamedTuple):
    original: str
    modern: str
    p: float
    weight: float
    rule: Rule | None
    times_here: int
    examples: Examples


def table(scope: Scope) -> list[Row]:
    """Those with a rule first, and then the commonest in the scope's texts."""

    model, recipe = engines.base_model(scope.project_id), Recipe.current(scope)
    studied = scope.text if scope.text and scope.text.is_ready else None
    channel = {row[:2]: row[2:] for row in engines.normalizer(recipe, studied).correspondences()}
    ruled = {(rule.original, rule.modern): rule for rule in recipe.rules}
    here, elsewhere = examples.in_texts(model, scope), examples.in_base_model(model)
    rows = [
        Row(
            *pair,
            *channel.get(pair, (0.0, 0.0)),
            ruled.get(pair),
            *here.get(pair, examples.Use(0, elsewhere.get(pair, []))),
        )
        for pair in channel | ruled
    ]
    return sorted(rows, key=lambda row: (row.rule is None, -row.times_here, -row.weight))


def to_sheet(scope: Scope) -> list[list[sheets.Cell]]:
    """The rule column has only the scope's own rules, so that importing it changes nothing."""
    own = CorrespondenceRule.objects.filter(**scope.own)
    kinds = {(row.original, row.modern): row.get_kind_display() for row in own}
    sheet: list[list[sheets.Cell]] = [[str(name) for name in COLUMNS.values()]]
    for row in table(scope):
        examples = "; ".join(f"{each.original} → {each.form}" for each in row.examples)
        letters = rules.shown(row.original), rules.shown(row.modern)
        kind = kinds.get((row.original, row.modern), "")
        figures = row.times_here, round(row.weight, 1), round(row.p, 5)
        sheet.append([*letters, kind, *figures, examples])
    return sheet


def from_sheet(data: bytes) -> tuple[list[Rule], set[Pair]]:
    """The rules to set, and the correspondences listed with none. Raises ValidationError."""
    columns, rows = _under_headings(sheets.read_rows(data))
    kinds = _in_any_language(RULE_KINDS)
    found: dict[Rule, int] = {}
    without = set()
    for number, row in rows:
        cells = dict(zip(columns, row, strict=False))
        # A table with no rule column is a list of correspondences to add.
        word = cells.get("rule", "").casefold() if "rule" in columns else "add"
        try:
            rule = _rule(cells, kinds.get(word) if word else "add")
            if not word:
                without.add((rule.original, rule.modern))
            elif rule not in found:
                _check_against(rule, found)
                found[rule] = number
        except ValidationError as error:
            raise refusal(number, error.messages[0]) from error
    if not rows:
        raise ValidationError(_("The table has no rows."))
    return list(found), without


def refusal(row: int, cause: str) -> ValidationError:
    return ValidationError(_("Row %(row)s: %(cause)s") % {"row": row, "cause": cause})


def _under_headings(sheet: list[list[str]]) -> tuple[list[str], list[tuple[int, list[str]]]]:
    """The columns' names and the numbered rows. A title may stand above the headings."""
    rows = [(number, row) for number, row in enumerate(sheet, 1) if any(row)]
    headings = _in_any_language(COLUMNS)
    for place, (_number, row) in enumerate(rows[:TITLE_ROWS]):
        columns = [headings.get(cell.casefold(), "") for cell in row]
        if {"original", "modern"} <= set(columns):
            return columns, rows[place + 1 :]
    has_rules = any(any(row[2:3]) for _number, row in rows)
    return ["original", "modern", "rule"] if has_rules else ["original", "modern"], rows


def _rule(cells: dict[str, str], kind: str | None) -> Rule:
    if not cells.get("modern"):
        raise ValidationError(_("The modern letters are missing. Write ∅ for none."))
    if kind is None:
        raise ValidationError(_("The rule should be add, forbid, fix, or empty."))
    try:
        return rules.typed(RuleKind(kind), cells.get("original", ""), cells["modern"])
    except InputError as error:
        raise ValidationError(describe(error)) from error


def _check_against(rule: Rule, found: dict[Rule, int]) -> None:
    if len(found) == MOST_RULES:
        raise ValidationError(_("A table may hold %(limit)s rules.") % {"limit": MOST_RULES})
    if row := next((row for other, row in found.items() if rules.clash(rule, other)), None):
        raise ValidationError(_("It contradicts row %(row)s.") % {"row": row})


def _in_any_language(names: Mapping[str, object]) -> dict[str, str]:
    found = {name: name for name in names}
    for language in "en", "hu":
        with translation.override(language):
            found |= {str(label).casefold(): name for name, label in names.items()}
    return found
