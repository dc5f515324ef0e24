"""Whether enough of each print is in the corpus, and which prints add little to it."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from antikva.catalogue.alphabet import loosely
from antikva.catalogue.entries import Entry
from antikva.composition.models import SamplingRules
from antikva.search.corpus import Part
from antikva.search.indexing import Layer
from antikva.texts.models import Excerpt

_PAGE = re.compile(r"(?:[a-z]+\. ?)?(\d{1,5})([rvab]?)")


class Status(IntEnum):
    FAILS = 0
    UNKNOWN = 1
    HOLDS = 2


class Finding(NamedTuple):
    status: Status
    said: str


@dataclass
class Sample:
    """What the corpus has of one print."""

    entry: Entry
    parts: Sequence[Part]
    rules: SamplingRules

    def __post_init__(self) -> None:
        source = self.entry.print
        self.words = sum(len(part.layer(Layer.PRINTED)) for part in self.parts)
        self.pages = self._pages()
        self.is_whole = source.in_full or (
            self.words >= source.words
            if source.words
            else bool(source.pages and (self.pages or 0) >= source.pages)
        )
        if all(text.is_ready for text in self.entry.texts):
            self.findings = [self._size(), self._share(), self._places(), self._authors()]
        else:
            self.findings = [Finding(Status.UNKNOWN, _("a text is still being normalized"))] * 4
        self.status = min(finding.status for finding in self.findings)

    def _size(self) -> Finding:
        wanted = min(self.rules.words, self.entry.print.words or self.rules.words)
        if self.is_whole or self.words >= wanted:
            return Finding(Status.HOLDS, _("%(words)s words") % {"words": self.words})
        return _needs_words(wanted - self.words)

    def _share(self) -> Finding:
        source = self.entry.print
        if self.is_whole:
            return Finding(Status.HOLDS, _("the whole work"))
        if not self.rules.percent:
            return Finding(Status.HOLDS, "")
        taken, extent = (self.words, source.words) if source.words else (self.pages, source.pages)
        if not extent:
            return Finding(Status.UNKNOWN, _("the extent is not known"))
        if taken is None:
            return Finding(Status.UNKNOWN, _("its pages are not known: list its excerpts"))
        missing = math.ceil(round(extent * self.rules.percent / 100, 6)) - taken
        if missing <= 0:
            return Finding(Status.HOLDS, f"{100 * taken // extent}%")
        if source.words:
            return _needs_words(missing)
        said = ngettext("needs %(n)s more page", "needs %(n)s more pages", missing)
        return Finding(Status.FAILS, said % {"n": missing})

    def _places(self) -> Finding:
        if self.is_whole:
            return Finding(Status.HOLDS, _("the whole work"))
        places = sum(map(self._places_in, {part.text.pk: part for part in self.parts}.values()))
        if (missing := self.rules.places - places) <= 0:
            return Finding(
                Status.HOLDS, ngettext("%(n)s place", "%(n)s places", places) % {"n": places}
            )
        said = ngettext(
            "needs an excerpt from %(n)s more place",
            "needs excerpts from %(n)s more places",
            missing,
        )
        return Finding(Status.FAILS, said % {"n": missing})

    def _places_in(self, part: Part) -> int:
        """Its excerpts, or else the runs of its page marks. Pages that follow on are one place."""
        spans = [(each.first_page, each.last_page) for each in self._excerpts(part)]
        if not spans and all(map(page_number, part.words.pages)):
            spans = [(page, page) for page in part.words.pages]
        ends = {page_number(last) for _first, last in spans} - {None}
        starts = [page_number(first) for first, _last in spans]
        return max(sum(not start or start - 1 not in ends for start in starts), 1)

    def _authors(self) -> Finding:
        authors = self.entry.print.authors
        if self.is_whole or len(authors) < 2 or not self.rules.each_author:
            return Finding(Status.HOLDS, "")
        named = {loosely(excerpt.author) for excerpt in self.entry.excerpts}
        if not (missing := [name for name in authors if loosely(name) not in named]):
            return Finding(Status.HOLDS, _("each author"))
        return Finding(
            Status.FAILS, _("needs an excerpt by %(names)s") % {"names": "; ".join(missing)}
        )

    def _pages(self) -> int | None:
        """By the texts' page marks, or else by their excerpts. A page counts once."""
        pages: set[object] = set()
        for part in self.parts:
            pages |= {page_number(label) or label for label in part.words.pages}
            if part.words.pages:
                continue
            spans = [
                (page_number(e.first_page), page_number(e.last_page)) for e in self._excerpts(part)
            ]
            for first, last in spans or [(None, None)]:
                if not (first and last):
                    return None
                pages.update(range(first, last + 1))
        return len(pages)

    def _excerpts(self, part: Part) -> list[Excerpt]:
        return [excerpt for excerpt in self.entry.excerpts if excerpt.text_id == part.text.pk]


def _needs_words(missing: int) -> Finding:
    said = ngettext("needs %(n)s more word", "needs %(n)s more words", missing)
    return Finding(Status.FAILS, said % {"n": missing})


def page_number(label: str) -> int | None:
    """A leaf has two pages. Signatures have no number without the size of their gatherings.

    >>> [page_number(label) for label in ("7", "p. 7", "fol. 4r", "4v", "A2r")]
    [7, 7, 7, 8, None]
    """
    if not (found := _PAGE.fullmatch(label)):
        return None
    return 2 * int(found[1]) - (found[2] in "ra") if found[2] else int(found[1])


def samples(entries: Sequence[Entry], parts: Sequence[Part], rules: SamplingRules) -> list[Sample]:
    own = defaultdict(list)
    for part in parts:
        own[part.entry].append(part)
    return [Sample(entry, own[entry], rules) for entry in entries if entry.texts]


def alike(entries: Sequence[Entry], years: int) -> Iterator[list[Entry]]:
    """Runs of prints with the same place, printer, authors and genre, none of them unknown.

    In a run, which is in the order of the years, each is within `years` of the one before it.
    Prints that were already left out, or are lost, are passed over.
    """
    kinds = defaultdict(list)
    for entry in entries:
        source = entry.print
        authors = frozenset(map(loosely, source.authors))
        kind = loosely(source.place), source.printer_id, authors, loosely(source.genre)
        is_wanted = entry.texts or not (source.left_out or source.survival == source.Survival.LOST)
        if source.year and all(kind) and is_wanted:
            kinds[kind].append((source.year, entry))
    for dated in kinds.values():
        runs: list[list[Entry]] = []
        reached = -1
        for year, entry in sorted(dated, key=lambda each: each[0]):
            if year > reached:
                runs.append([])
            runs[-1].append(entry)
            reached = year + years
        yield from (run for run in runs if len(run) > 1)
