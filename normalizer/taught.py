"""What people taught, in the shapes that the search and the ranking read."""

from collections import Counter

import numpy as np

from normalizer.compiled.arrays import ranges
from normalizer.compiled.strings import Strings, hash_slices
from normalizer.compiled.tables import Table, totals
from normalizer.joins import count_gaps
from normalizer.knowledge import Knowledge
from normalizer.letters import keys
from normalizer.memory import Keyed, Recall, remember
from normalizer.statistics import Statistics

TEXT, PRINTER, PROJECT = range(3)


class Taught:
    # What one correction in each layer says about this text's spelling.
    NEARNESS = np.array([1.0, 0.7, 0.03])

    def __init__(self, statistics: Statistics, knowledge: Knowledge) -> None:
        layers = knowledge.text, knowledge.printer, knowledge.project
        keyed = [Keyed.of(layer, statistics.kept_variants) for layer in layers]
        remembered = remember(keyed, statistics.alignment)
        self.memory = remembered.memory
        self.recall = Recall(self.memory.spellings.forms.hashes())
        self.gaps = Table.of(totals(*count_gaps(keyed, remembered).weighted(self.NEARNESS)))
        self.size = float((self.memory.counts * self.NEARNESS[self.memory.layers]).sum())

        # A listed word counts as a few sightings.
        words = Counter(dict.fromkeys(keys(knowledge.words), 3))
        self.listed = Table.of((Strings.of(list(words)).hashes(), np.array(list(words.values()))))
        for layer in keyed:
            for (_, form), count in layer.units.items():
                for word in form.split():
                    words[word] += count
        listed = Strings.of(list(words))
        hashes = listed.hashes()
        self.words = Table.of((hashes, np.array(list(words.values()))))
        is_new = (statistics.historical.get(hashes) == 0) & (statistics.modern.get(hashes) < 5)
        new = Strings.of([f"{word} " for word, new in zip(words, is_new, strict=True) if new])
        starts = np.repeat(new.offsets[:-1], new.lengths)
        stops = ranges(new.offsets[:-1] + 1, new.lengths)
        self.prefixes = Table.of(totals(hash_slices(new.letters, starts, stops)))
