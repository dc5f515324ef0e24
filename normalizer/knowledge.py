"""What people taught the engine: counts in layers, rules, and words."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import chain, pairwise
from typing import Any, Self

from normalizer.errors import InputError
from normalizer.letters import group_key, keys
from normalizer.tokens import Kind, tokenize

FORMAT = 1
LONGEST_GROUP = 3
# The layers, the nearest first.
TEXT, PRINTER, PROJECT = range(3)

Pair = tuple[str, str]
Run = Sequence[Pair]


def check_format(stored: Mapping[str, Any]) -> None:
    if stored["format"] != FORMAT:
        raise InputError("model_version", version=stored["format"])


@dataclass(frozen=True)
class Layer:
    """How often each unit was checked, and how often two stood side by side."""

    units: Counter[Pair] = field(default_factory=Counter)
    neighbours: Counter[tuple[Pair, Pair]] = field(default_factory=Counter)

    @classmethod
    def count(cls, runs: Iterable[Run]) -> Self:
        runs = list(runs)
        units, neighbours = chain.from_iterable(runs), chain.from_iterable(map(pairwise, runs))
        return cls(Counter(units), Counter(neighbours))

    def __add__(self, other: Layer) -> Layer:
        return Layer(self.units + other.units, self.neighbours + other.neighbours)

    def to_json(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "units": sorted([*unit, n] for unit, n in self.units.items()),
            "neighbours": sorted([*a, *b, n] for (a, b), n in self.neighbours.items()),
        }

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Self:
        check_format(stored)
        units = {(str(a), str(b)): _count(n) for a, b, n in stored["units"]}
        neighbours = {((a, b), (c, d)): _count(n) for a, b, c, d, n in stored["neighbours"]}
        if not all(left in units and right in units for left, right in neighbours):
            raise InputError("model_damaged")
        return cls(Counter(units), Counter(neighbours))


def _count(stored: Any) -> int:
    if not isinstance(stored, int) or not 0 < stored < 2**31:
        raise InputError("model_damaged")
    return stored


class RuleKind(StrEnum):
    ADD = "add"
    FORBID = "forbid"
    FIX = "fix"


@dataclass(frozen=True)
class Rule:
    """A person's word on one correspondence. `FIX` makes it the only reading of its letters."""

    kind: RuleKind
    original: str
    modern: str

    def __post_init__(self) -> None:
        original, modern = group_key(self.original), group_key(self.modern)
        if not 0 < len(original) <= LONGEST_GROUP or len(modern) > LONGEST_GROUP:
            raise InputError("rule")


@dataclass(frozen=True)
class Knowledge:
    """The layers do not overlap: `printer` leaves out this text, and `project` this printer."""

    text: Layer = field(default_factory=Layer)
    printer: Layer = field(default_factory=Layer)
    project: Layer = field(default_factory=Layer)
    rules: Sequence[Rule] = ()
    words: Sequence[str] = ()
    preferred: Mapping[str, str] = field(default_factory=dict)

    def to_json(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "text": self.text.to_json(),
            "printer": self.printer.to_json(),
            "project": self.project.to_json(),
            "rules": [[rule.kind.value, rule.original, rule.modern] for rule in self.rules],
            "words": list(self.words),
            "preferred": dict(self.preferred),
        }

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Self:
        check_format(stored)
        return cls(
            Layer.from_json(stored["text"]),
            Layer.from_json(stored["printer"]),
            Layer.from_json(stored["project"]),
            tuple(Rule(RuleKind(kind), str(a), str(b)) for kind, a, b in stored["rules"]),
            tuple(map(str, stored["words"])),
            {str(form): str(better) for form, better in stored["preferred"].items()},
        )


def words_of(lines: Iterable[str]) -> list[str]:
    """The distinct words of a modern text, for `Knowledge.words`."""
    found = {token.text for line in lines for token in tokenize(line) if token.kind is Kind.WORD}
    return sorted(set(keys(found)))
