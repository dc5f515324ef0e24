"""Capitals by modern use, except at a sentence's start and on words that nobody knows."""

import numpy as np

from normalizer.compiled.arrays import Array
from normalizer.compiled.strings import Strings
from normalizer.compiled.tables import Table, find
from normalizer.knowledge import Knowledge
from normalizer.letters import keys
from normalizer.statistics import Statistics
from normalizer.usage import Fact, key

LOWER, AS_PRINTED, CAPITAL = range(3)
# Between these shares of capitals a word is both a name and not: *úr*, *atya*.
_RARELY, _MOSTLY = 0.15, 0.7
_KNOWN_ENOUGH = 3


class Capitals:
    def __init__(self, statistics: Statistics, knowledge: Knowledge) -> None:
        self.statistics = statistics
        # Only a changed capital teaches: a kept one may just have opened a sentence.
        changed = {
            form.split()[0]: CAPITAL if form.lstrip()[0].isupper() else LOWER
            for layer in (knowledge.project, knowledge.printer, knowledge.text)
            for _, (original, form) in sorted((n, unit) for unit, n in layer.units.items() if n > 1)
            if form.strip() and original[:1].isupper() != form.lstrip()[0].isupper()
        }
        changed |= {word.strip(): CAPITAL for word in knowledge.words if word.istitle()}
        self._taught = Strings.of(keys(changed)).hashes()
        self._taught_use = np.array([*changed.values(), AS_PRINTED])

    def use(self, words: Array) -> Array:
        """For each word's hash: LOWER, CAPITAL, or AS_PRINTED where modern use does not say."""
        use = np.full(len(words), AS_PRINTED)
        if self.statistics.cased:
            old, old_inside = _counts(self.statistics.historical, words)
            new, new_inside = _counts(self.statistics.modern, words)
            trust = np.where(old_inside >= _KNOWN_ENOUGH, 0.02, 1)
            inside = old_inside + trust * new_inside
            share = (old + trust * new) / np.maximum(inside, 1e-3)
            use[(inside >= 1.5) & (share < _RARELY)] = LOWER
            use[(inside >= 1.5) & (share > _MOSTLY)] = CAPITAL
        taught = find(self._taught, words)
        return np.where(taught < 0, use, self._taught_use[taught])


def _counts(table: Table, words: Array) -> tuple[Array, Array]:
    """Capitals inside a sentence, and all uses that tell anything."""
    inside = table.get(words) - table.get(key(Fact.CAPITAL_OPENING, words))
    return table.get(key(Fact.CAPITAL_INSIDE, words)), np.maximum(inside, 0)


def capitalized(word: str) -> str:
    return word[:1].title() + word[1:]
