"""Results as charts and as the rows of spreadsheets."""

from collections.abc import Iterator, Sequence

from django.core.exceptions import ValidationError
from django.urls import reverse
from django.utils.translation import gettext as _

from antikva.catalogue.filters import FACETS
from antikva.charts import Chart
from antikva.search.concordance import Concordance
from antikva.search.frequencies import FrequencyList, rate
from antikva.search.variants import Variants
from antikva.texts.models import State
from normalizer.formats.sheets import Cell

Rows = Iterator[Sequence[Cell]]

MOST_HITS_EXPORTED = 100_000
# A chart has one colour more, for all the other spellings.
SPELLINGS_DRAWN = 7
GROUPS_DRAWN = 40


def concordance_rows(hits: Concordance, site: str) -> Rows:
    if len(hits) > MOST_HITS_EXPORTED:
        message = _("A download holds %(limit)s hits. Narrow the search, by year for example.")
        raise ValidationError(message % {"limit": MOST_HITS_EXPORTED})
    sides = _("Left context"), _("Hit"), _("Right context")
    layers = [
        f"{side} ({layer})" for layer in (_("transcription"), _("normalized")) for side in sides
    ]
    about = _("RMNy"), _("Title"), _("Year"), *map(str, FACETS.values()), _("Text")
    yield [*layers, _("State"), *about, _("Page"), _("Line"), _("Link")]
    states = {state: str(state.label) for state in State}
    described: dict[int, tuple[list[Cell], str]] = {}
    for part, unit, printed, normalized, state in hits[:]:
        if id(part) not in described:
            source = part.entry.print
            year = source.dated if source.year_is_uncertain else source.year
            facets = ["; ".join(part.facet(name)) for name in FACETS]
            url = site + reverse("proofreading:editor", args=[part.text.pk])
            described[id(part)] = (
                [source.rmny, part.entry.title, year, *facets, part.text.title],
                url,
            )
        facts, url = described[id(part)]
        place = unit.page, unit.page_line, f"{url}?token={unit.token_id}"
        yield [*map(str.strip, printed + normalized), states[state], *facts, *place]


def frequency_rows(words: FrequencyList) -> Rows:
    yield [_("Word form"), _("Count"), _("Per 10,000 words"), _("Prints")]
    yield from (row[:4] for row in words[:])


def glossary_rows(words: FrequencyList) -> Rows:
    yield [_("Word form"), _("Spelling"), _("Count")]
    yield from ((row.word, *spelling) for row in words[:] for spelling in row.spellings)


def _headings() -> dict[str, str]:
    return {"year": _("Year"), **{name: str(label) for name, label in FACETS.items()}}


def variant_rows(variants: Variants, facet: str) -> Rows:
    yield [
        _("Spelling"),
        _("Grouped by"),
        _("Group"),
        _("Count"),
        _("Words"),
        _("Per 10,000 words"),
    ]
    size, whole, unknown = int(variants.corpus.sizes.sum()), _("all"), _("unknown")
    for each in variants[:]:
        yield [each.spelling, whole, "", each.times, size, each.rate]
    for name in "year", facet:
        heading = _headings()[name]
        for group, words, counted in variants.by(name):
            for number, times in sorted(counted.items()):
                spelling = variants.spellings[number]
                yield [spelling, heading, group or unknown, times, words, rate(times, words)]


def by_what(facet: str) -> str:
    titles = {
        "year": _("By year"),
        "printer": _("By printer"),
        "place": _("By place"),
        "author": _("By author"),
        "genre": _("By genre"),
    }
    return titles[facet]


def variant_chart(variants: Variants, facet: str) -> Chart:
    drawn = variants.spellings[:SPELLINGS_DRAWN]
    series = [*drawn, _("others")] if len(variants) > len(drawn) else drawn
    groups = variants.by(facet, SPELLINGS_DRAWN)
    return Chart(
        f"by-{facet}",
        by_what(facet),
        columns=[_headings()[facet], *series, _("Words")],
        rows=[
            [name or _("unknown"), *(rate(times[n], words) for n in range(len(series))), words]
            for name, words, times in groups
        ],
        series=range(1, len(series) + 1),
        kind="columns" if facet == "year" else "bars",
        stacked=True,
        note=_("Per 10,000 words"),
        rows_drawn=None if facet == "year" else GROUPS_DRAWN,
    )
