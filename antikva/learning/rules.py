"""People's word on correspondences. Rules stand outside the versions, so they outlast them."""

from collections.abc import Collection, Iterable, Sequence

from django.db.models import F, QuerySet

from antikva.learning.models import CorrespondenceRule
from antikva.learning.scopes import Scope
from antikva.projects.models import User
from normalizer.errors import InputError
from normalizer.knowledge import Pair, Rule, RuleKind
from normalizer.letters import VARIANTS, group_key

SPACE, NOTHING = "␣", "∅"


def shown(letters: str) -> str:
    """
    >>> shown("d "), shown("")
    ('d␣', '∅')
    """
    return letters.replace(" ", SPACE) or NOTHING


def typed(kind: RuleKind, original: str, modern: str) -> Rule:
    """
    >>> typed(RuleKind.ADD, " Ew", "Ö␣")
    Rule(kind=<RuleKind.ADD: 'add'>, original='ew', modern='ö ')
    """
    old, new = (
        side.strip().replace(NOTHING, "").replace(SPACE, " ") for side in (original, modern)
    )
    if not (old + new).isprintable() or " " in old:
        raise InputError("rule")
    return Rule(kind, group_key(old, kept="".join(VARIANTS)), group_key(new))


def clash(one: Rule, other: Rule) -> bool:
    """They speak of one correspondence, or one fixes letters that the other reads differently."""
    kinds = {one.kind, other.kind}
    rivals = RuleKind.FIX in kinds and RuleKind.FORBID not in kinds
    return one.original == other.original and (one.modern == other.modern or rivals)


def rule_of(row: CorrespondenceRule) -> Rule:
    return Rule(RuleKind(row.kind), row.original, row.modern)


def reaching(scope: Scope) -> QuerySet[CorrespondenceRule]:
    """The widest first."""
    order = (F(field).asc(nulls_first=True) for field in ("text", "printer"))
    return CorrespondenceRule.objects.filter(scope.and_wider).order_by(*order, "pk")


def in_force(scope: Scope, supposing: tuple[Scope, Rule] | None = None) -> tuple[Rule, ...]:
    """Of two that clash, the narrower holds, or else the later."""
    listed = [(scope.level(row.printer_id, row.text_id), rule_of(row)) for row in reaching(scope)]
    if supposing:
        where, rule = supposing
        printer_id, text_id = (each.pk if each else None for each in (where.printer, where.text))
        listed.append((scope.level(printer_id, text_id), rule))
    return _settled(rule for _, rule in sorted(listed, key=lambda each: -each[0]))


def change(scope: Scope, by: User, new: Sequence[Rule], dropped: Collection[Pair] = ()) -> None:
    """Under the course's lock. New rules replace those of the same scope that they clash with."""
    stored = {rule_of(row): row.pk for row in CorrespondenceRule.objects.filter(**scope.own)}
    staying = [rule for rule in stored if (rule.original, rule.modern) not in dropped]
    wanted = dict.fromkeys(_settled([*staying, *new]))
    gone = [pk for rule, pk in stored.items() if rule not in wanted]
    CorrespondenceRule.objects.filter(pk__in=gone).delete()
    CorrespondenceRule.objects.bulk_create(
        CorrespondenceRule(
            kind=rule.kind.value, original=rule.original, modern=rule.modern, author=by, **scope.own
        )
        for rule in wanted
        if rule not in stored
    )


def _settled(rules: Iterable[Rule]) -> tuple[Rule, ...]:
    by_original: dict[str, list[Rule]] = {}
    for rule in rules:
        earlier = by_original.get(rule.original, [])
        by_original[rule.original] = [*(each for each in earlier if not clash(each, rule)), rule]
    return tuple(rule for alike in by_original.values() for rule in alike)
