"""Spellings of a word or a letter, and the glossary."""

import pytest

from tests.building import decide
from tests.catalogue.pages import catalogued


@pytest.fixture
def texts(project, proposed):
    early = proposed("{ewrewk>örök .9} {fwl>föl .9} {Fwl>Föl .9} {veſdel>vesd el .9}")
    late = proposed("{oͤroͤk>örök .9} {foͤl>föl .9} {fwl>fül .9} {meg vagyon>megvagyon .9}")
    catalogued(project, early, year=1536, printer="Singriener")
    catalogued(project, late, year=1565, printer="Heltai")
    return early, late


def totals(rows):
    return [(row["Spelling"], int(row["Count"])) for row in rows if row["Grouped by"] == "all"]


def test_a_words_spellings_by_year_and_printer_per_ten_thousand_words(texts, rows):
    assert [list(row.values()) for row in rows("variants/", q="föl")] == [
        ["fwl", "all", "", "2", "9", "2222.22"],
        ["foͤl", "all", "", "1", "9", "1111.11"],
        ["fwl", "Year", "1536", "2", "5", "4000.0"],
        ["foͤl", "Year", "1565", "1", "4", "2500.0"],
        ["foͤl", "Printer", "Heltai", "1", "4", "2500.0"],
        ["fwl", "Printer", "Singriener", "2", "5", "4000.0"],
    ]


def test_the_chart_has_the_same_figures(texts, admin_client, path):
    by_year, _by_printer = admin_client.get(path + "variants/?q=föl").context["charts"]
    assert by_year.columns == ["Year", "fwl", "foͤl", "Words"]
    assert by_year.rows == [["1536", 4000, 0, 5], ["1565", 0, 2500, 4]]


def test_one_letter_is_taken_for_a_letter_and_counted_each_time(texts, rows, editor):
    assert totals(rows("variants/", q="ö")) == [("oͤ", 3), ("ew", 2), ("w", 2)]
    assert totals(rows("variants/", q="ö", of="word")) == []
    assert totals(rows("variants/", q="ör", of="letter")) == [("ewr", 1), ("oͤr", 1)]
    decide(texts[1], editor, 2, "föl")
    assert totals(rows("variants/", q="ö", checked="yes")) == [("w", 1)]


def test_joins_and_splits(texts, rows):
    assert totals(rows("variants/", q="megvagyon")) == [("meg vagyon", 1)]
    assert totals(rows("variants/", q="vesd el")) == [("veſdel (vesd el)", 1)]
    assert totals(rows("variants/", q="örök föl")) == [("ewrewk fwl", 1), ("oͤroͤk foͤl", 1)]


@pytest.mark.parametrize("typed", ["föl", "l", "el", "megvagyon", "f?l"])
def test_each_spelling_leads_to_its_occurrences(texts, admin_client, path, hits, typed):
    shown = admin_client.get(path + "variants/", {"q": typed}).context["rows"]
    assert shown
    for variant, query in shown:
        assert len(hits(query)) == variant.times


def test_the_glossary_is_in_hungarian_order(texts, rows):
    assert [tuple(row.values()) for row in rows("glossary/")] == [
        ("el", "veſdel (vesd el)", "1"),
        ("föl", "fwl", "2"),
        ("föl", "foͤl", "1"),
        ("fül", "fwl", "1"),
        ("megvagyon", "meg vagyon", "1"),
        ("örök", "ewrewk", "1"),
        ("örök", "oͤroͤk", "1"),
        ("vesd", "veſdel (vesd el)", "1"),
    ]
