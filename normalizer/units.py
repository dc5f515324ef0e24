"""What the engine proposes."""

from typing import NamedTuple


class Candidate(NamedTuple):
    """A form for `tokens[start:stop]`; `p` is the probability that extent and form are right."""

    text: str
    p: float
    start: int
    stop: int
    p_alone: float = 1.0


class Unit(NamedTuple):
    """Adjacent tokens that are normalized together, with their candidates, best first."""

    start: int
    stop: int
    candidates: tuple[Candidate, ...]
    is_word: bool = True
    parts: tuple[Unit, ...] = ()


class Correspondence(NamedTuple):
    """Letters of the print that stand for modern letters, with p = P(original | modern)."""

    original: str
    modern: str
    p: float
    count: float  # type: ignore[assignment]


class Explanation(NamedTuple):
    steps: tuple[Correspondence, ...]
    p_source: float
    historical_count: int
    modern_count: int
