"""The texts that a query reaches, end to end, so that one pass over an array searches them all."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from antikva.catalogue.entries import Entry
from antikva.projects.models import Project
from antikva.search import shelf
from antikva.search.indexing import Layer, Words
from antikva.search.lexicon import Array
from antikva.texts.models import Excerpt, Text


class Part(NamedTuple):
    """A text, or an excerpt of it, or what lies between its excerpts."""

    entry: Entry
    text: Text
    words: Words
    authors: Sequence[str]
    tokens: tuple[int, int] | None = None

    def layer(self, layer: Layer) -> Array:
        words = self.words.layer(layer)
        return words[slice(*np.searchsorted(words["start"], self.tokens))] if self.tokens else words

    def facet(self, name: str) -> Sequence[str]:
        return self.authors or [""] if name == "author" else self.entry.facet(name)


def parts_of(project: Project, entries: Sequence[Entry]) -> list[Part]:
    """A text that is still being normalized has none."""
    texts = [(entry, text) for entry in entries for text in entry.texts if text.is_ready]
    words = shelf.current(project, [text for _, text in texts])
    return [part for entry, text in texts for part in _cut(entry, text, words[text.pk])]


def _cut(entry: Entry, text: Text, words: Words) -> Iterator[Part]:
    excerpts = [excerpt for excerpt in entry.excerpts if excerpt.text_id == text.pk]
    spans = [(span, each.author) for each in excerpts if (span := _span(each, words))]
    if not spans:
        named = [each.author for each in excerpts]
        authors = list(dict.fromkeys(named)) if named and all(named) else entry.print.authors
        yield Part(entry, text, words, authors)
        return
    reached = 0
    for (start, stop), author in sorted(spans):
        if reached < start:
            yield Part(entry, text, words, entry.print.authors, (reached, start))
        if reached < stop:
            authors = [author] if author else entry.print.authors
            yield Part(entry, text, words, authors, (max(start, reached), stop))
            reached = stop
    if reached < text.token_count:
        yield Part(entry, text, words, entry.print.authors, (reached, text.token_count))


def _span(excerpt: Excerpt, words: Words) -> tuple[int, int] | None:
    first, last = words.pages.get(excerpt.first_page), words.pages.get(excerpt.last_page)
    return (first[0], last[1]) if first and last and first[0] < last[1] else None


@dataclass
class Corpus:
    """A word's place is its number among all the words of one layer."""

    project: Project
    parts: Sequence[Part]
    layer: Layer
    # The states of the words that count, or none for all.
    states: Sequence[int] = ()
    _columns: dict[str, Array] = field(default_factory=dict)

    @cached_property
    def words(self) -> list[Array]:
        return [part.layer(self.layer) for part in self.parts]

    @cached_property
    def edges(self) -> Array:
        return np.cumsum([0, *map(len, self.words)])

    def __len__(self) -> int:
        return int(self.edges[-1])

    def __getitem__(self, name: str) -> Array:
        if name not in self._columns:
            pieces = [words[name] for words in self.words]
            self._columns[name] = np.concatenate(pieces or [np.zeros(0, np.int32)])
        return self._columns[name]

    @cached_property
    def counts(self) -> Array:
        """Whether each word is in one of the states."""
        if not self.states:
            return np.ones(len(self), bool)
        return np.isin(self["state"], self.states, kind="sort")

    @cached_property
    def sizes(self) -> Array:
        """The words that count in each part."""
        if not self.states:
            return np.diff(self.edges)
        return np.diff(np.searchsorted(np.flatnonzero(self.counts), self.edges))

    def part_numbers(self, places: Array) -> Array:
        return np.searchsorted(self.edges, places, side="right") - 1

    def print_numbers(self, places: Array) -> Array:
        numbers: dict[Entry, int] = {}
        of_parts = [numbers.setdefault(part.entry, len(numbers)) for part in self.parts]
        return np.array(of_parts, np.int64)[self.part_numbers(places)]

    def terms_near(self, places: Array, distance: int) -> Array:
        """No term where that is beyond the edge of a part."""
        parts, near = self.part_numbers(places), places + distance
        is_inside = (near >= self.edges[parts]) & (near < self.edges[parts + 1])
        return np.where(is_inside, self["term"].take(near, mode="clip"), 0)
