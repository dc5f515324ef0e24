"""A text as the engine reads it: pieces of words, and the gaps between them.

A piece is a word token, or the halves of one that a hyphen breaks. Pieces make up units.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from itertools import count
from typing import NamedTuple, Self

import numpy as np

from normalizer.alignment.spellings import LONGEST_WORD
from normalizer.chunks import chunks
from normalizer.compiled.arrays import Array, offsets_of, ranges, sums
from normalizer.compiled.strings import Strings
from normalizer.compiled.tables import intern
from normalizer.letters import keys, script_of
from normalizer.statistics import Statistics
from normalizer.tokens import HYPHENS, Kind, Token, line_breaks

_ROMAN = re.compile("m{0,3}(cm|cd|d?c{0,4})(xc|xl|l?x{0,4})(ix|iv|v?i{0,3}[ij]?)")
_SURELY_ROMAN = re.compile("^[lc]*x|ii|^[mdclxvij]{5}")
_SENTENCE_ENDS = frozenset(".?!…")


class Pieces(NamedTuple):
    """`forms` are the distinct keys; every other field has an entry for each piece."""

    forms: Strings
    form: Array
    start: Array
    stop: Array
    is_capital: Array
    opens_sentence: Array
    # What lies between a piece and the next.
    may_join: Array
    before_mark: Array
    before_line: Array
    has_next: Array

    @classmethod
    def of(
        cls,
        tokens: Sequence[Token],
        statistics: Statistics,
        boundaries: Collection[int] = (),
        joins: bool = True,
    ) -> Self:
        number_of: dict[str, int] = defaultdict(count().__next__)
        written = np.array([number_of[token.text] for token in tokens], np.int64)
        kinds = np.array([token.kind for token in tokens], np.int8)
        breaks = np.array([t.before != " " and line_breaks(t.before) for t in tokens], np.int64)
        is_cut, is_boundary = np.zeros((2, len(tokens) + 1), bool)
        is_cut[[chunk.stop for chunk in chunks(tokens)]] = True
        is_boundary[[place for place in boundaries if 0 <= place < len(tokens)]] = True
        is_boundary |= is_cut | (not joins)

        texts = list(number_of)
        folded = [form.replace(" ", "") for form in keys(texts, statistics.kept_variants)]
        is_word = (kinds == Kind.WORD) & ~_passes_through(texts, folded, statistics)[written]
        start = np.flatnonzero(is_word)

        def between(marked: Array, stop: Array, start: Array) -> Array:
            """How much is marked from each piece's stop up to the next piece's start."""
            total = np.concatenate([[0], np.cumsum(marked)])
            return total[np.append(start[1:], len(marked))[: len(stop)]] - total[stop]

        def at_edges(marked: Array, stop: Array, start: Array) -> Array:
            """The same, for marks that lie before tokens."""
            return between(marked[1:], stop, start) + marked[stop]

        is_page = kinds == Kind.PAGE_MARK
        is_mark = ~is_word & ~is_page
        is_broken = np.array([text.endswith(tuple(HYPHENS)) for text in texts], bool)[
            written[start]
        ]
        is_broken &= (
            between(is_mark, start + 1, start) + at_edges(is_boundary, start + 1, start) == 0
        )
        form = written[start]
        firsts = np.flatnonzero(~np.roll(is_broken, 1))
        lasts = np.flatnonzero(~is_broken)
        for piece in np.flatnonzero(lasts > firsts):
            halves = "".join([folded[half] for half in form[firsts[piece] : lasts[piece] + 1]])
            form[firsts[piece]] = len(folded)
            folded.append(halves)
        form, stop, start = form[firsts], start[lasts] + 1, start[firsts]
        # Too long to be a word: it passes through.
        fits = np.array([len(key) <= LONGEST_WORD for key in folded], bool)[form]
        is_mark[start[~fits]] = True
        form, start, stop = form[fits], start[fits], stop[fits]

        forms = Strings.of(folded).take(form)
        numbers, distinct = intern(forms.hashes())
        breaks = np.append(breaks, 0)
        turns_page = between(is_page, stop, start) > 0
        is_blank = (at_edges(breaks > 1, stop, start) > 0) & ~turns_page
        is_closed = at_edges(is_cut, stop, start) > 0
        before_mark = (between(is_mark, stop, start) > 0) | is_blank | is_closed
        ends = np.array([text in _SENTENCE_ENDS for text in texts], bool)[written]
        return cls(
            forms.take(distinct),
            numbers,
            start,
            stop,
            np.array([_is_capital(text) for text in texts], bool)[written[start]],
            np.roll((between(ends, stop, start) > 0) | is_blank | is_closed, 1),
            ~before_mark & (at_edges(is_boundary, stop, start) == 0),
            before_mark,
            turns_page | (at_edges(breaks, stop, start) > 0),
            ~is_closed,
        )

    @property
    def size(self) -> int:
        return len(self.form)

    def chunks(self) -> list[slice]:
        stops = (np.flatnonzero(~self.has_next) + 1).tolist() or [0]
        return [slice(start, stop) for start, stop in zip([0, *stops], stops, strict=False)]

    def part(self, where: slice) -> Pieces:
        return Pieces(self.forms, *(column[where] for column in self[1:]))

    def joined_forms(self, first: Array, stop: Array) -> Strings:
        """The form of each span of pieces, written as one word."""
        lengths = stop - first
        return self.forms.joined(self.form[ranges(first, lengths)], offsets_of(lengths))


def _is_capital(text: str) -> bool:
    return text.lstrip("['’ʼ")[:1].isupper()


def _passes_through(texts: list[str], folded: list[str], statistics: Statistics) -> Array:
    """Other scripts, and Roman numerals: but *mij* and *MI* are words to those who printed them."""
    letters = set("".join(folded))
    foreign = {
        letter
        for letter in letters
        if letter.isalpha() and script_of(letter) not in {*statistics.scripts, "MODIFIER"}
    }
    passes = np.array([not key or not foreign.isdisjoint(key) for key in folded], bool)
    numerals = [
        i
        for i, key in enumerate(folded)
        if _ROMAN.fullmatch(key) and (_SURELY_ROMAN.search(key) or (texts[i].isupper() and key[1:]))
    ]
    forms = Strings.of([folded[i] for i in numerals]).hashes()
    places, rows = statistics.recall.rows(forms)
    respelt = statistics.memory.spellings.words.take(rows).hashes() != forms[places]
    uses = statistics.memory.counts[rows]
    is_word = (sums(uses * respelt, places, len(forms)) > 2) | (sums(uses, places, len(forms)) > 50)
    passes[np.array(numerals, np.int64)[~is_word]] = True
    return passes
