"""Listing, sorting and changing the catalogue on its pages."""

import pytest

from antikva.catalogue import entries
from antikva.exchange import exports
from antikva.projects.models import Project
from antikva.texts import uploads
from antikva.texts.models import Print
from normalizer.formats import files
from tests.catalogue.pages import catalogued, said, table


@pytest.fixture
def path(project):
    return f"/projects/{project.pk}/catalogue/"


@pytest.fixture
def numbers(admin_client, project, path, proposed):
    catalogued(project, rmny="304/1", title="Zsoltárok", year="1571", place="Debrecen")
    catalogued(
        project, rmny="88a", title="Cukor", year="1551?", authors="Dévai Mátyás; Ozorai Imre"
    )
    catalogued(project, rmny="100", title="Csodák", year="1553", place="Debrecen", survival="lost")
    catalogued(project, proposed("az vr"), rmny="88", title="Ének", printer="Hoffgreff György")
    return lambda **query: [row["RMNy"] for row in table(admin_client, path, **query)]


def test_sorting_puts_the_unknown_last(numbers):
    assert numbers() == ["88", "88a", "100", "304/1"]
    assert numbers(order="title") == ["88a", "100", "88", "304/1"]
    assert numbers(order="year") == ["88a", "100", "304/1", "88"]
    assert numbers(order="-year") == ["304/1", "100", "88a", "88"]


def test_filters(numbers):
    assert numbers(place="Debrecen") == ["100", "304/1"]
    assert numbers(place="?") == ["88", "88a"]
    assert numbers(author="Ozorai Imre") == ["88a"]
    assert numbers(since=1552, until=1570) == numbers(survival="lost") == ["100"]
    assert numbers(status="in") == numbers(printer="Hoffgreff György") == ["88"]
    assert numbers(print="RMNy 88") == numbers(print="enek") == ["88"]


def test_a_filter_that_cannot_be_read_is_named_and_gives_no_file(admin_client, path, numbers):
    assert "whole number" in said(admin_client.get(path, {"since": "x", "download": "csv"}))


def test_a_print_is_added_with_no_text_and_its_number_is_not_given_twice(admin_client, path):
    typed = {"rmny": "RMNy. I. 240A.", "year": "[1567]", "left_out": "szótár"}
    admin_client.post(path + "add/", typed)
    assert "Another print has" in said(admin_client.post(path + "add/", typed))
    assert "needs an RMNy number" in said(admin_client.post(path + "add/", {"year": "1567"}))
    added = Print.objects.get()
    assert (added.rmny, added.dated, added.left_out) == ("240a", "1567?", "szótár")


def test_saving_a_print_keeps_what_someone_else_changed_meanwhile(admin_client, project):
    source = catalogued(project, rmny="7", title="Donatus", place="Krakkó")
    shown = {"rmny": "7", "title": "Donatus", "place": "Bécs"}
    before = {f"initial-{name}": value for name, value in shown.items()}
    admin_client.post(f"/prints/{source.pk}/", {**shown, **before, "year": "1527"})
    source.refresh_from_db()
    assert (source.year, source.place) == (1527, "Krakkó")


def test_a_change_in_bulk_reaches_only_the_projects_ticked_prints(admin_client, project, path):
    ticked = [catalogued(project, rmny=number).pk for number in (1, 2)]
    catalogued(project, rmny=3)
    foreign = catalogued(Project.objects.create(name="Más"), rmny=4)
    asked = {"prints": [*ticked, foreign.pk], "field": "year"}
    refused = admin_client.post(path + "edit/", {**asked, "year": "tavaly"}, follow=True)
    assert "not one year" in said(refused)
    admin_client.post(path + "edit/", {**asked, "year": "1562?"})
    assert [each.dated for each in Print.objects.order_by("rmny")] == ["1562?", "1562?", "", ""]


def test_merged_printers_are_one_and_known_by_the_old_names(admin_client, admin, project, path):
    for number, name in enumerate(["Hoffhalter Rafael", "Raphael Hofhalter", "Huszár Gál"], 1):
        catalogued(project, rmny=number, printer=name)
    kept, other, third = project.printers.order_by("pk")
    rule = project.rules.create(printer=other, kind="add", original="q", modern="gy", author=admin)
    assert admin_client.get(path + "printers/").context["alike"] == [(kept, other)]
    admin_client.post(path + "printers/", {"merge": [kept.pk, other.pk], "name": kept.name})
    assert [each.printer for each in project.prints.order_by("pk")] == [kept, kept, third]
    assert project.rules.get(pk=rule.pk).printer == kept
    assert uploads.find_printer(project, "raphael hofhalter") == kept


def test_a_moved_text_brings_its_details_and_a_named_print_stays(admin_client, project, proposed):
    text = proposed("az vr")
    catalogued(project, text, year="1541", place="Sárvár")
    first, second = catalogued(project, title="Egy", place="Újsziget"), catalogued(project, rmny=2)
    for source in first, second:
        admin_client.post(f"/prints/{source.pk}/attach/", {"text": text.pk})
    found = [(e.name, e.print.year, e.print.place, len(e.texts)) for e in entries.listed(project)]
    assert found == [("Egy", 1541, "Újsziget", 0), ("RMNy 2, Próba", None, "", 1)]


def test_a_deleted_print_comes_back_with_its_text(admin_client, project, proposed):
    text = proposed("az vr")
    delete = f"/prints/{catalogued(project, text, rmny=7).pk}/delete/"
    assert "First move" in said(admin_client.post(delete, follow=True))
    admin_client.post(f"/texts/{text.pk}/delete/")
    assert [entry.texts for entry in entries.listed(project)] == [[]]
    admin_client.post(delete)
    assert entries.listed(project) == []
    admin_client.post(f"/projects/{project.pk}/bring-back/{text.pk}/")
    assert [(e.print.rmny, e.texts) for e in entries.listed(project)] == [("7", [text])]


def test_excerpts_are_checked_against_the_page_marks(admin_client, proposed):
    text = proposed("[1r] az [1v] vr [9r] monda")

    def save(*rows):
        fields = {"form-TOTAL_FORMS": len(rows), "form-INITIAL_FORMS": 0}
        for at, row in enumerate(rows):
            names = (f"form-{at}-{name}" for name in ("first_page", "last_page", "author"))
            fields |= dict(zip(names, row, strict=True))
        return said(admin_client.post(f"/texts/{text.pk}/excerpts/", fields, follow=True))

    assert save(("[1R]", "1v", "Tinódi"), ("", "", ""), ("9r", "", "")) == ""
    assert "no page mark [2r]" in save(("2r", "", ""))
    assert "before the first" in save(("9r", "1r", ""))
    assert "1v is in two" in save(("1r", "1v", ""), ("1v", "9r", ""))
    assert list(map(str, text.excerpts.all())) == ["1r–1v (Tinódi)", "9r"]


def test_tei_carries_the_details_to_another_project(admin, project, proposed):
    text = proposed("[1r] az [1v] vr")
    typed = {"rmny": "88a", "title": "A <b> & c", "authors": "Egy Ede; Két Kata", "year": "1551?"}
    typed |= {
        "place": "Kolozsvár",
        "printer": "Hoffgreff",
        "genre": "ének",
        "pages": 40,
        "in_full": "yes",
    }
    catalogued(project, text, **typed, survival="in fragments", source="microfilm")
    text.excerpts.create(first_page="1r", last_page="1v", author="Egy Ede")
    text.refresh_from_db()
    data = exports.write(text, "tei")
    assert b">88a<" in data.partition(b"</teiHeader>")[0]

    other = Project.objects.create(name="Más")
    file = text.files.create(data=data, uploaded_by=admin)
    uploads.create(other, file, files.read(data).details)
    [there], [here] = entries.listed(other), entries.listed(project)
    assert there.values() == here.values()
    assert list(map(str, there.excerpts)) == ["1r–1v (Egy Ede)"]
