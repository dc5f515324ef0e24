"""Correspondences that nobody has seen, but that a new print may have."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cache

from normalizer.alignment.spellings import LETTER_BITS, pack, unpack
from normalizer.channel import Channel, Groups, Tally
from normalizer.letters import bare

_LIKE_ITS_BARE_LETTER = 0.02
_OTHER_ACCENT = 0.005
_USUAL = 0.03
_SILENT = 1e-5
_SILENT_MARK = 0.03
_WILD = 1e-3
_EVERYWHERE = 0.12


class Guesses:
    """Guesses by the shape of a letter, and by how the known prints use the letters like it."""

    def __init__(self, general: Tally, alphabet: str) -> None:
        self.alphabet = alphabet
        self._accents: dict[str, list[str]] = defaultdict(list)
        for letter in alphabet:
            self._accents[bare(letter)].append(letter)
        channel = Channel.of(general)
        common = channel.take((channel.p > 0.01) & (channel.counts > 3))
        self.readings: dict[str, dict[str, float]] = defaultdict(dict)
        for original, modern, p in zip(*(common[i].tolist() for i in (0, 1, 3)), strict=True):
            self.readings[unpack(original)][unpack(modern)] = p
        self._readings_of = cache(self._guess_readings)
        self._borrowed = self._other_accents(channel.take(channel.counts > 15))

    def for_letters(self, letters: Iterable[str]) -> dict[Groups, float]:
        """An unknown *ā* may be any kind of *a*, or whatever *a* is elsewhere."""
        guesses = {}
        for letter in letters:
            guesses[pack(letter), 0] = _SILENT if bare(letter).isalpha() else _SILENT_MARK
            for modern, p in self._readings_of(letter).items():
                guesses[pack(letter), pack(modern)] = p
        return guesses

    def floors(self, letters: str) -> dict[Groups, float]:
        """What stays possible for a text of these letters, though no known print does it.

        The known prints say nothing about a letter that they lack, or one with another mark on it.
        """
        new = [letter for letter in letters if letter.isalpha() and letter not in self.readings]
        floors = self._borrowed | self.for_letters(new)
        marks = [letter for letter in letters if not letter.isalpha() and letter != "-"]
        for letter in filter(str.isalpha, letters):
            for modern, p in self.readings.get(letter, {}).items():
                for accented in self._accents.get(bare(modern), ()) if p > _USUAL else ():
                    floors |= {
                        (pack(letter + mark), pack(accented)): _OTHER_ACCENT for mark in marks
                    }
        return floors

    def wild(self, shares: Mapping[str, float]) -> dict[Groups, float]:
        """`shares` says how many of a text's forms have each group of one or two letters.

        A letter may stand for any other, and so may two that are everywhere. Two others may stand
        for a letter that either one does.
        """
        guesses = {}
        for group, share in shares.items():
            moderns = [m for letter in group for m in self._readings_of(letter) if len(m) == 1]
            if group == "-":
                continue
            if len(group) == 1 or share > _EVERYWHERE:
                moderns += self.alphabet
            if len(group) == 1 and bare(group) != group:
                moderns += [bare(group)[:1] + letter for letter in self.alphabet]
            for modern in moderns:
                guesses[pack(group), pack(modern)] = _WILD
        return guesses

    def _other_accents(self, channel: Channel) -> dict[Groups, float]:
        """Some print writes *w* for *ó*, so another may write it for *ö*."""
        found: dict[Groups, float] = {}
        single = channel.take(channel.originals >> LETTER_BITS == 0)
        for original, modern, p in zip(*(single[i].tolist() for i in (0, 1, 3)), strict=True):
            for letter in self._accents.get(bare(unpack(modern)), ()):
                key = original, pack(letter)
                found[key] = max(found.get(key, 0), min(p / 4, _OTHER_ACCENT))
        return found

    def _guess_readings(self, letter: str) -> dict[str, float]:
        plain = bare(letter)
        found = {m: _LIKE_ITS_BARE_LETTER * p for m, p in self.readings.get(plain, {}).items()}
        found |= dict.fromkeys(self._accents.get(plain, ()), _OTHER_ACCENT)
        if plain.isalpha() and plain not in self.alphabet:
            found[letter] = _OTHER_ACCENT
        return found
