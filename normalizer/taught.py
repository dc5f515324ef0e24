"""What people taught, in the shapes that the search and the ranking read."""

from collections import Counter
from itertools import compress

import numpy as np

from normalizer.compiled.arrays import ranges
from normalizer.compiled.strings import Strings, hash_slices
from normalizer.compiled.tables import Table, totals
from normalizer.joins import count_gaps
from normalizer.knowledge import PRINTER, PROJECT, TEXT, Knowledge
from normalizer.letters import keys
from normalizer.memory import Keyed, Recall, remember
from normalizer.statistics import Statistics


class Taught:
    # What one correction in each layer says about this text's spelling. The networks take any of
    # it for the text's own, so other printers' count only as one more training print would.
    NEARNESS = np.array([1.0, 0.7, 0.0])

    def __init__(self, statistics: Statistics, knowledge: Knowledge) -> None:
        layers = knowledge.text, knowledge.printer, knowledge.project
        keyed = [Keyed.of(layer, statistics.kept_variants) for layer in layers]
        remembered = remember(keyed, statistics.alignment)
        self.memory = remembered.memory
        self.recall = Recall(self.memory.spellings.forms.hashes())
        self.gaps = Table.of(totals(*count_gaps(keyed, remembered).weighted(self.NEARNESS)))
        self.size = float((self.memory.counts * self.NEARNESS[self.memory.layers]).sum())

        # A listed word counts as a few sightings.
        listed = Counter(dict.fromkeys(keys(knowledge.words), 3))
        own, elsewhere = listed + _words(keyed[TEXT], keyed[PRINTER]), _words(keyed[PROJECT])
        unknown = _new_to(statistics, list(own | elsewhere))
        self.listed = _table(listed)
        # Other printers' words count only where the model lacks them.
        self.words = _table(own + Counter({word: elsewhere[word] for word in unknown}))
        new = Strings.of([f"{word} " for word in unknown])
        starts = np.repeat(new.offsets[:-1], new.lengths)
        stops = ranges(new.offsets[:-1] + 1, new.lengths)
        self.prefixes = Table.of(totals(hash_slices(new.letters, starts, stops)))


def _words(*layers: Keyed) -> Counter[str]:
    words = Counter[str]()
    for layer in layers:
        for (_, form), count in layer.units.items():
            for word in form.split():
                words[word] += count
    return words


def _table(words: Counter[str]) -> Table:
    return Table.of((Strings.of(list(words)).hashes(), np.array(list(words.values()))))


def _new_to(statistics: Statistics, words: list[str]) -> list[str]:
    hashes = Strings.of(words).hashes()
    is_new = (statistics.historical.get(hashes) == 0) & (statistics.modern.get(hashes) < 5)
    return list(compress(words, is_new))
