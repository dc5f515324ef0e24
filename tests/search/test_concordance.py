import pytest

from antikva.projects.models import Project
from antikva.search import matching, results
from tests.building import proposed_text
from tests.catalogue.pages import catalogued, said


def test_a_hit_has_both_layers_a_citation_and_a_link(rows, project, proposed):
    text = proposed("[113v]\nMonda:\n{Es>És .9} az {vr>Úr .9}, {veſdel>vesd el .9} azt")
    catalogued(project, text, rmny="88a", year="1551?", printer="Hoffgreff")
    [row] = rows(q="úr vesd")
    assert list(row.values())[:6] == [
        *["[113v] Monda: Es az", "vr, veſdel", "azt"],
        *["[113v] Monda: És az", "Úr, vesd el", "azt"],
    ]
    cited = [row[name] for name in ("RMNy", "Year", "Printer", "Page", "Line")]
    assert cited == ["88a", "1551?", "Hoffgreff", "113v", "2"]
    assert row["Link"].endswith(f"/texts/{text.pk}/?token={text.tokens.get(transcription='vr').pk}")


@pytest.mark.parametrize(
    ("typed", "options", "expected"),
    [
        ("isten", {}, ["Iſten", "isten"]),
        ("iſten", {}, ["Iſten"]),
        ("Isten", {"case": "on"}, ["Iſten"]),
        ("k?z", {}, ["koͤʒ", "köz", "koz"]),
        ("koz", {}, ["koz"]),
        ("ko\u0308z", {}, ["koͤʒ", "köz"]),
        ("köz", {"unaccented": "on"}, ["koͤʒ", "köz", "koz"]),
        ("mondom", {}, ["mon- dom"]),
        ("monda", {}, ["mo[n]da"]),
        ("-dom", {}, ["mon- dom"]),
        ("„a' vr”", {}, ["a’ [2r] vr"]),
    ],
)
def test_the_transcription_is_found_as_it_is_typed(hits, proposed, typed, options, expected):
    proposed("Iſten isten koͤʒ köz koz {mon-\ndom>mondom .9} mo[n]da a’ [2r] vr")
    assert hits(typed, layer="original", **options) == expected


def test_an_excerpt_is_its_authors_and_no_phrase_leaves_it(hits, project, proposed):
    text = proposed("[1r] az vr [9r] Az nep")
    catalogued(project, text, authors="Egy Ede; Két Kata")
    assert hits("vr az") == ["vr [9r] Az"]
    for page, author in ("1r", "Egy Ede"), ("9r", "Két Kata"):
        text.excerpts.create(first_page=page, last_page=page, author=author)
    assert (hits("vr az"), hits("az", author="Két Kata")) == ([], ["Az"])


def test_another_projects_words_are_not_found(hits, rows, proposed):
    proposed("az vr")
    proposed_text(Project.objects.create(name="Más"), "az titok")
    assert (hits("az"), hits("tit*")) == (["az"], [])
    assert [row["Word form"] for row in rows("glossary/")] == ["az", "vr"]


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("* *", "every word"),
        ("a%", "“%” cannot stand"),
        ("a_", "“_” cannot stand"),
        ("(a+)+$", "cannot stand"),
        ("<script>", "“<” cannot stand"),
        ("'; DROP TABLE x; \\", "cannot stand"),
        ("a||b", "both sides"),
        ("szín:x", "is not known"),
        ("letter:ö", "letter:ö=ew"),
        ("a " * 13, "12 words"),
        ("a*|b*|c*|d*|e*|f*|g*", "6 of them"),
        ("a" * 301, "300"),
        ("a\0", "Null"),
    ],
    ids=lambda each: each[:8].replace("\0", ""),
)
def test_a_malformed_query_gets_a_message(admin_client, path, proposed, typed, message):
    proposed("az vr")
    page = admin_client.get(path, {"q": typed})
    assert message in said(page)
    assert "<script>" not in page.text


def test_signs_in_a_condition_are_only_text(hits, proposed):
    proposed("az vr")
    for typed in "spelt:%", "spelt:a.z", "spelt:[a-z]*", "lemma:\\", "pos:%", "letter:a=%":
        assert hits(typed) == []


def test_what_is_too_broad_gets_a_message(admin_client, path, proposed, monkeypatch):
    proposed("az ez oz az")
    monkeypatch.setattr(results, "MOST_HITS_EXPORTED", 3)
    assert "holds 3 hits" in said(admin_client.get(path, {"q": "*z", "download": "xlsx"}))
    monkeypatch.setattr(matching, "MOST_TERMS", 2)
    assert "too broad" in said(admin_client.get(path, {"q": "*z"}))


@pytest.mark.parametrize("page", ["", "variants/", "frequencies/", "glossary/"])
def test_an_empty_project_finds_nothing(admin_client, path, page):
    assert "Nothing was found" in admin_client.get(path + page, {"q": "ö"}).text
