"""Outlines, by which one print's spelling of a word finds another's.

A form's outline is its plain reading, letter by letter, without accents, doubled letters and gaps.
Sylvester's *monǵa* and Heltai's *mondgya* are no words as they stand, but if a known print had a
form with the same outline, its memory says *mondja*.
"""

import numpy as np

from normalizer.channel import Channel
from normalizer.compiled.arrays import Array
from normalizer.compiled.strings import SPACE, Strings
from normalizer.compiled.tables import Table
from normalizer.letters import bare_codes
from normalizer.memory import Memory
from normalizer.search import Beam, Found, Search
from normalizer.source import Source

_ENDING = 2
_BEAM = Beam(width=2, margin=5.0, results=2)


class PlainReader:
    """A search that hardly heeds the source model, so that a foreign name is only respelt."""

    def __init__(self, channel: Channel, source: Source) -> None:
        self._search = Search(channel, source, Table.of(), directness=1.0, weight=2.0)

    def read(self, forms: Strings, fixed: Array | None = None) -> tuple[Found, Strings]:
        """The plain readings, and each form's outline."""
        found = self._search.run(forms, _BEAM, fixed)
        rows, best = np.unique(found.rows, return_index=True)
        # A form with no reading stands for itself.
        chosen = found.spellings.size + np.arange(forms.size)
        chosen[rows] = best
        return found, outlines_of(Strings.chain([found.spellings.words, forms]).take(chosen))


def outlines_of(words: Strings) -> Strings:
    """
    >>> outlines_of(Strings.of(["én-bennem", "mondgyák"])).to_list()
    ['enbenem', 'mondgyak']
    """
    letters = bare_codes(words.letters)
    kept = (letters != np.roll(letters, 1)) & (letters != SPACE) & (letters != ord("-"))
    kept[words.offsets[:-1][words.lengths > 0]] = True
    places = np.flatnonzero(kept)
    return Strings(letters[places], np.searchsorted(places, words.offsets))


def short_hashes(outlines: Strings) -> Array:
    return outlines.hashes().astype(np.uint32)


def outline_memory(memory: Memory, source: Source) -> tuple[Memory, Array]:
    """The hash of each row's outline, by the channel of its own print.

    Outlines also show where an editor left off an ending (*mikoron* → *mikor*, *Marcus* → *Márk*).
    That is translation, and the memory that comes back does not count it as spelling.
    """
    parts = []
    for one in np.eye(memory.layers.max(initial=0) + 1):
        reader = PlainReader(Channel.of(memory.tally(one, source)), source)
        forms = memory.spellings.forms.take(np.flatnonzero(one[memory.layers]))
        parts.append(reader.read(forms)[1])
    printed, modern = Strings.chain(parts), outlines_of(memory.spellings.words)
    starts = printed.offsets[:-1]
    stems = printed.cut(starts, starts + np.minimum(modern.lengths, printed.lengths))
    is_cut = (printed.lengths >= modern.lengths + _ENDING) & (stems.hashes() == modern.hashes())
    return memory._replace(is_spelling=memory.is_spelling & ~is_cut), short_hashes(printed)
