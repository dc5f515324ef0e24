"""A text's words as arrays of terms, derived from its readings."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import chain
from typing import Self

import numpy as np
from django.db.models import Max, Min

from antikva import bulk
from antikva.search.lexicon import Array, Lexicon
from antikva.search.models import Analysis, Term, TextIndex
from antikva.search.words import count_letters, words_of
from antikva.texts.models import KEY_LENGTH, Text
from normalizer.tokens import HYPHENS, Kind, line_breaks


class Layer(StrEnum):
    NORMALIZED = "normalized"
    PRINTED = "printed"


# A word's unit starts at the token `start`. Its `term` is in lower case, and `cased` as it stands.
_WORD = [("start", "<i4"), ("state", "u1"), ("term", "<i4"), ("cased", "<i4")]
PRINTED = np.dtype([*_WORD, ("letters", "u1")])
NORMALIZED = np.dtype([*_WORD, ("spelling", "<i4"), ("lemma", "<i4"), ("tag", "<i4")])


@dataclass(frozen=True)
class Words:
    revision: int = -1
    printed: Array = field(default_factory=lambda: np.zeros(0, PRINTED))
    normalized: Array = field(default_factory=lambda: np.zeros(0, NORMALIZED))
    # The tokens `start:stop` of each page, by its label.
    pages: dict[str, list[int]] = field(default_factory=dict)

    @classmethod
    def unpack(cls, row: TextIndex) -> Self:
        printed = np.frombuffer(row.printed, PRINTED)
        return cls(row.revision, printed, np.frombuffer(row.normalized, NORMALIZED), row.pages)

    def pack(self, text: Text) -> TextIndex:
        arrays = {str(layer): self.layer(layer).tobytes() for layer in Layer}
        return TextIndex(text=text, revision=self.revision, pages=self.pages, **arrays)

    def layer(self, layer: Layer) -> Array:
        return self.printed if layer is Layer.PRINTED else self.normalized


def catch_up(text: Text, old: Words, lexicon: Lexicon) -> Words:
    """Put in the readings that were written since. They tile the tokens, so none is left behind.

    The text was read first, so a reading newer than its revision is only put in again next time.
    """
    changed = text.readings.filter(revision__gt=old.revision)
    rows = sorted(changed.values_list("start", "stop", "state", "original", "form"))
    if not rows:
        return Words(text.revision, old.printed, old.normalized, old.pages)
    starts, stops, states = (np.array([row[at] for row in rows]) for at in range(3))
    mended = _mended(text, [row[:2] for row in rows if row[1] - row[0] > 1])
    units = [(mended.get(start, original), form) for start, _, _, original, form in rows]
    printed, normalized = _words(units, lexicon)
    for words in printed, normalized:
        words["start"], words["state"] = starts[words["start"]], states[words["start"]]
    _add_analyses(normalized, text, old.revision, lexicon)
    # After a corrected transcription, every reading is new and the tokens may have moved.
    if (stops - starts).sum() >= text.token_count or old.revision < 0:
        return Words(text.revision, printed, normalized, _pages(text))

    def spliced(before: Array, new: Array) -> Array:
        nearest = np.searchsorted(starts, before["start"], side="right") - 1
        kept = before[(nearest < 0) | (before["start"] >= stops[nearest])]
        return np.insert(kept, np.searchsorted(kept["start"], new["start"]), new)

    layers = spliced(old.printed, printed), spliced(old.normalized, normalized)
    return Words(text.revision, *layers, old.pages)


def _mended(text: Text, spans: Sequence[tuple[int, int]]) -> dict[int, str]:
    """The originals of units of several tokens, with no gap where a line's end broke a word."""
    found = {}
    for batch in bulk.batches(spans, 2000):
        held = text.tokens.filter(position__in=[at for span in batch for at in range(*span)])
        rows = held.values_list("position", "kind", "before", "transcription")
        tokens = {row[0]: row[1:] for row in rows}
        for start, stop in batch:
            original, is_broken = "", False
            for kind, before, letters in (tokens[at] for at in range(start, stop) if at in tokens):
                is_broken = is_broken or kind == Kind.PAGE_MARK or line_breaks(before) > 0
                if kind != Kind.PAGE_MARK:
                    whole = original.rstrip(HYPHENS)
                    is_broken = is_broken or whole != original
                    original = whole.rstrip() + letters if is_broken else f"{original} {letters}"
                    is_broken = False
            found[start] = original
    return found


def _words(units: Sequence[tuple[str, str]], lexicon: Lexicon) -> tuple[Array, Array]:
    """Both layers of those originals and forms. Each word's `start` is its unit's number."""
    numbers: dict[tuple[str, str], int] = {}
    chosen = np.array([numbers.setdefault(unit, len(numbers)) for unit in units])
    cut = {side: words_of(side) for side in set(chain.from_iterable(numbers))}
    originals, forms = ([cut[unit[side]] for unit in numbers] for side in range(2))

    printed = _layer(PRINTED, Term.Kind.PRINTED, originals, lexicon)
    printed["letters"] = list(map(count_letters, chain.from_iterable(originals)))
    normalized = _layer(NORMALIZED, Term.Kind.NORMALIZED, forms, lexicon)
    spellings = [
        f"{' '.join(original)[:KEY_LENGTH]}\t{' '.join(form)[:KEY_LENGTH]}\t{at}".lower()
        for original, form in zip(originals, forms, strict=True)
        for at in range(len(form))
    ]
    ids = lexicon.ids(Term.Kind.SPELLING, spellings)
    normalized["spelling"] = [ids[spelling] for spelling in spellings]

    def in_running_order(words: Array, of_units: list[list[str]]) -> Array:
        rows, owners = expand(np.array(list(map(len, of_units))), chosen)
        found = words[rows]
        found["start"] = owners
        return found

    return in_running_order(printed, originals), in_running_order(normalized, forms)


def expand(sizes: Array, chosen: Array) -> tuple[Array, Array]:
    """Where the items of the chosen lists are, if lists of these sizes stand end to end.

    It also gives each item's place in `chosen`.

    >>> [each.tolist() for each in expand(np.array([2, 0, 1]), np.array([2, 1, 0]))]
    [[2, 0, 1], [0, 2, 2]]
    """
    taken = sizes[chosen]
    owners = np.repeat(np.arange(len(chosen)), taken)
    shifts = np.cumsum(sizes)[chosen] - np.cumsum(taken)
    return np.arange(len(owners)) + shifts[owners], owners


def _layer(dtype: np.dtype, kind: Term.Kind, units: list[list[str]], lexicon: Lexicon) -> Array:
    cased = list(chain.from_iterable(units))
    lower = list(map(str.lower, cased))
    ids = lexicon.ids(kind, cased + lower)
    words = np.zeros(len(cased), dtype)
    words["term"], words["cased"] = [ids[word] for word in lower], [ids[word] for word in cased]
    return words


def _add_analyses(words: Array, text: Text, since: int, lexicon: Lexicon) -> None:
    """Stale ones are left out."""
    of_changed = Analysis.objects.filter(
        token__reading__text=text, token__reading__revision__gt=since
    )
    said = "word", "lemma", "pos", "tag", "features"
    rows = list(of_changed.values_list("token__position", "part", *said))
    if not (rows and len(words)):
        return
    starts, parts, analysed, lemmas, *tags = zip(*rows, strict=True)
    at = np.minimum(np.searchsorted(words["start"], starts) + parts, len(words) - 1)

    def ids(kind: Term.Kind, texts: Sequence[str]) -> Array:
        known = lexicon.ids(kind, texts)
        return np.array([known[text] for text in texts])

    is_fresh = words["start"][at] == starts
    is_fresh &= words["cased"][at] == ids(Term.Kind.NORMALIZED, analysed)
    words["lemma"][at[is_fresh]] = ids(Term.Kind.LEMMA, lemmas)[is_fresh]
    joined = list(map("\t".join, zip(*tags, strict=True)))
    words["tag"][at[is_fresh]] = ids(Term.Kind.TAG, joined)[is_fresh]


def _pages(text: Text) -> dict[str, list[int]]:
    marked = text.tokens.exclude(page="").values_list("page")
    spans = marked.annotate(start=Min("position"), stop=Max("position") + 1)
    return {page: [start, stop] for page, start, stop in spans}
