"""Prints, words and letters by the catalogue's fields."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from antikva.catalogue.alphabet import sort_key
from antikva.catalogue.entries import Entry
from antikva.search.corpus import Part
from antikva.search.indexing import Layer

FACETS = "year", "place", "printer", "author", "genre"


@dataclass
class Figures:
    prints: int = 0
    # Listed in the catalogue, with no text in the corpus.
    lacking: int = 0
    words: int = 0
    letters: int = 0


def by_facet(entries: Sequence[Entry], parts: Sequence[Part]) -> dict[str, dict[str, Figures]]:
    """For each facet, the figures of each of its values. The facet "" has the totals, under ""."""
    found: dict[str, dict[str, Figures]] = {name: defaultdict(Figures) for name in ("", *FACETS)}
    for entry in entries:
        for facet, figures in found.items():
            for value in entry.facet(facet) if facet else [""]:
                figures[value].prints += bool(entry.texts)
                figures[value].lacking += not entry.texts
    for part in parts:
        words = part.layer(Layer.PRINTED)
        letters = int(words["letters"].sum())
        for facet, figures in found.items():
            for value in part.facet(facet) if facet else [""]:
                figures[value].words += len(words)
                figures[value].letters += letters
    return found


def in_order(facet: str, figures: dict[str, Figures], measure: str) -> list[tuple[str, Figures]]:
    """Years run without gaps, and other values from the largest down. The unknown come last."""
    known = {value: each for value, each in figures.items() if value}
    if facet == "year" and known:
        years = map(str, range(min(map(int, known)), max(map(int, known)) + 1))
        rows = [(year, known.get(year, Figures())) for year in years]
    else:
        rows = sorted(known.items(), key=lambda row: (-getattr(row[1], measure), sort_key(row[0])))
    return rows + ([("", figures[""])] if "" in figures else [])
