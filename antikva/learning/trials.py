"""Comparing a new version with the one in use, before anyone depends on it."""

from collections.abc import Sequence
from math import sqrt
from typing import Any, NamedTuple

from antikva.learning import engines, lessons
from antikva.learning.excerpts import Excerpts
from antikva.learning.models import ModelVersion
from antikva.learning.recipes import Recipe
from antikva.learning.scopes import Scope
from antikva.proofreading.tallies import spelling
from antikva.texts.models import Text
from normalizer.letters import key

MOST_TEXTS = 8
MOST_UNITS_IN_A_TEXT = 1000
MOST_SCOPES = 3
MOVES_KEPT = 12
LEAST_MOVE = 0.005


class Trial(NamedTuple):
    """Held-out decisions, by which of the two versions got them right."""

    units: int = 0
    both: int = 0
    won: int = 0
    lost: int = 0

    @property
    def is_clearly_lost(self) -> bool:
        """A sign test: the net loss is more than two standard deviations of mere chance.

        >>> [Trial(500, 400, *each).is_clearly_lost for each in [(0, 4), (0, 5), (20, 30)]]
        [False, True, False]
        """
        return self.lost - self.won > 2 * sqrt(self.lost + self.won)


def hold(new: ModelVersion, rival: ModelVersion | None, texts: Sequence[Text]) -> Trial:
    """Both read the held-out decisions of the first texts that have any, without their counts."""
    results: list[tuple[bool, ...]] = []
    tried = 0
    for text in texts:
        # Imported forms are nobody's decision here, so they are no measure.
        units = [unit for unit in lessons.checked(text) if unit.is_held_out]
        if not (units := units[-MOST_UNITS_IN_A_TEXT:]):
            continue
        excerpts = Excerpts(text, [(unit.start, unit.stop) for unit in units])
        recipes = (Recipe.of(Scope.of(text), each)._replace(on_trial=True) for each in (new, rival))
        read = [excerpts.read_by(engines.normalizer(recipe, text)) for recipe in recipes]
        for unit, *forms in zip(units, *read, strict=True):
            results.append(tuple(key(spelling(form or "")) == key(unit.form) for form in forms))
        if (tried := tried + 1) == MOST_TEXTS:
            break
    return Trial(len(results), *map(results.count, [(True, True), (True, False), (False, True)]))


def moved(
    new: ModelVersion, rival: ModelVersion | None, scopes: Sequence[Scope]
) -> list[dict[str, Any]]:
    """The changes of P(B|A) in the first scopes, the large and well-founded ones first."""
    moves = []
    for scope in scopes[:MOST_SCOPES]:
        channels = (
            engines.normalizer(Recipe.of(scope, version), scope.text).correspondences()
            for version in (rival, new)
        )
        old, now = ({row[:2]: row[2:] for row in channel} for channel in channels)
        for pair in sorted(old.keys() | now.keys()):
            (before, seen), (after, seen_now) = old.get(pair, (0, 0)), now.get(pair, (0, 0))
            weight = abs(after - before) * sqrt(abs(seen_now - seen))
            if weight and abs(after - before) >= LEAST_MOVE and pair[0] != pair[1]:
                move = {"original": pair[0], "modern": pair[1], "before": before, "after": after}
                moves.append((weight, move | {"where": str(scope.text or scope.printer or "")}))
    return [move for _, move in sorted(moves, key=lambda each: -each[0])[:MOVES_KEPT]]
