"""Text in modern spelling, as an array of word numbers."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from itertools import count, islice
from typing import NamedTuple, Self

import numpy as np
import regex

from normalizer.compiled.arrays import Array
from normalizer.compiled.strings import Strings
from normalizer.compiled.tables import intern
from normalizer.letters import keys

_WORD_OR_MARK = regex.compile(r"[\p{L}\p{M}]++(?:[-'’][\p{L}\p{M}]++)*+|\p{N}++|[^ \t]")
_IS_WORD = regex.compile(r"\p{L}")
# After any other mark, a capital may open a sentence or a speech.
_INSIDE_A_SENTENCE = frozenset(",;")


class Corpus(NamedTuple):
    """The words in running order, as numbers into `vocabulary`, with what stands around each."""

    vocabulary: Strings
    words: Array
    lines: Array
    is_capital: Array
    after_mark: Array
    opens_sentence: Array

    @classmethod
    def of_lines(cls, lines: Iterable[str]) -> Self:
        def batches() -> Iterable[list[str]]:
            waiting = iter(lines)
            while batch := list(islice(waiting, 5000)):
                text = "".join([line.strip() + "\n" for line in batch])
                yield _WORD_OR_MARK.findall(unicodedata.normalize("NFC", text))

        return cls.of_tokens(batches())

    @classmethod
    def of_tokens(cls, batches: Iterable[list[str]]) -> Self:
        """A token that is a line break ends a line."""
        number_of: dict[str, int] = defaultdict(count().__next__)
        number_of["\n"]
        parts = [np.fromiter(map(number_of.__getitem__, batch), np.int32) for batch in batches]
        tokens = np.concatenate([np.zeros(1, np.int32), *parts])
        written = [token.strip() for token in number_of]
        folded = Strings.of(keys(written))
        numbers, firsts = intern(folded.hashes())
        is_word = np.array([bool(_IS_WORD.search(token)) for token in written])
        is_inner = is_word | [token in _INSIDE_A_SENTENCE for token in written]
        places = np.flatnonzero(is_word[tokens])
        return cls(
            folded.take(firsts),
            numbers[tokens[places]].astype(np.int32),
            np.cumsum(tokens == 0, dtype=np.int32)[places] - 1,
            np.array([token[:1].isupper() for token in written])[tokens[places]],
            ~is_word[tokens[places - 1]],
            ~is_inner[tokens[places - 1]],
        )

    def keeping(self, kept: Array) -> Corpus:
        return Corpus(self.vocabulary, *(column[kept] for column in self[1:]))

    def rare_names(self) -> list[str]:
        """Words without accents that occur once, with a capital inside a sentence."""
        named = self.words[self.is_capital & ~self.opens_sentence]
        words = self.vocabulary.take(named[self.counts()[named] == 1]).to_list()
        return [word for word in words if word.isascii() and word.isalpha() and 3 < len(word) < 10]

    def counts(self) -> Array:
        return np.bincount(self.words, minlength=self.vocabulary.size)
