import pytest

from antikva.learning import correspondences
from antikva.learning.forms import HouseRulesForm
from antikva.learning.models import Course
from antikva.learning.scopes import Scope
from normalizer.formats import sheets
from tests.building import decide, forms


def rules_of(project):
    return sorted(project.rules.values_list("kind", "original", "modern"))


def test_a_rule_binds_as_previewed_and_survives_reestimation(
    upload, project, admin, admin_client, post
):
    text, other = (upload("az ewrewk elet es az ewrewm", printer=name) for name in "AB")
    assert forms(text)[1::4] == ["örök", "öröm"]
    rule = {"original": "ew", "modern": "e", "kind": "fix"}
    scope = f"printer-{text.print.printer_id}"
    url = f"/projects/{project.pk}/correspondences/preview/"
    found = admin_client.get(url, rule | {"scope": scope}).context["preview"]
    assert not project.rules.exists()
    post(f"correspondences/add/?scope={scope}", **rule)
    ruled = forms(text)[1::4]
    assert [(c.before, c.after) for c in found.changes] == [("örök", ruled[0]), ("öröm", ruled[1])]
    assert ruled[1] != "öröm" == forms(other)[5]

    decide(text, admin, 1, "örök")
    post("reestimate/")
    assert "ö" not in forms(text)[5]
    admin_client.post(f"/rules/{project.rules.get().pk}/delete/")
    post("reestimate/")
    assert forms(text)[5] == "öröm"


def test_a_rule_about_a_space_leaves_the_letter_alone(upload, post):
    text = upload("veſdel az dolgot")
    post("correspondences/add/", original="d", modern="d␣", kind="forbid")
    assert " " not in forms(text)[0] and forms(text)[2] == "dolgot"


def test_the_table_shows_counts_probabilities_and_examples_from_the_text(upload, admin, post):
    text = upload("az ewrewk elet")
    decide(text, admin, 1, "örök")
    rows = correspondences.table(Scope.of(text))
    row = next(row for row in rows if (row.original, row.modern) == ("ew", "ö"))
    assert 0 < row.p < 1 and row.weight > 0 and row.times_here == 2
    assert row.examples[0] == ("ewrewk", "örök", text.pk, text.tokens.get(position=1).pk, True)


@pytest.mark.parametrize(("kind", "language"), [("xlsx", "hu"), ("csv", "en")])
def test_the_table_goes_through_a_spreadsheet(project, admin_client, post, kind, language):
    post("correspondences/import/", file="w;u;forbid\r\nd;d␣;add\r\nh;∅;fix".encode())
    before = rules_of(project)
    assert before == [("add", "d", "d "), ("fix", "h", ""), ("forbid", "w", "u")]
    url = f"/projects/{project.pk}/correspondences/export/?format={kind}"
    saved = admin_client.get(url, headers={"Accept-Language": language}).content
    post("correspondences/import/", file=saved)
    assert rules_of(project) == before
    rows = sheets.read_rows(saved)
    for row in rows:
        row[2] = {("h", "∅"): "", ("y", "i"): "Fix"}.get((row[0], row[1]), row[2])
    post("correspondences/import/", file=sheets.write_xlsx([["Szabályok"], [], *rows]))
    assert rules_of(project) == [("add", "d", "d "), ("fix", "y", "i"), ("forbid", "w", "u")]


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("w\tu\n\nabcd\tu", "Row 3:"),
        ("w\tu\tforbid\nv\tu\tmaybe", "Row 2: The rule should be"),
        ("w\tu\tforbid\nw\tu\tfix", "Row 2: It contradicts row 1"),
        ("w\tu\nv\t", "Row 2: The modern letters are missing"),
        ("w\tu\n\tu", "Row 2:"),
        ("", "Nothing was changed"),
        ("%PDF-1.7", "PDF"),
    ],
)
def test_a_malformed_table_is_refused_whole(project, post, table, cause):
    assert cause in post("correspondences/import/", file=table.encode())
    assert not project.rules.exists()


def test_the_ranking_follows_preferred_forms_and_the_word_list(upload, project, post, admin_client):
    def save(**fields):
        project.refresh_from_db()
        seen = HouseRulesForm.values_of(project, Course.of(project.pk))["seen"]
        return post("house-rules/", **{"seen": seen, **fields})

    text = upload("az ewrewk elet es az heon")
    assert forms(text)[5] != "héon"
    save(preferred="Örök → örökös", words="héon", guidelines="Tartsd meg az ö-zést")
    assert forms(text)[1::4] == ["örökös", "héon"]
    assert "Tartsd meg az ö-zést" in admin_client.get(f"/texts/{text.pk}/").text

    assert "Row 2: Write two words" in save(preferred="a = b\nc")
    assert "Row 2: A form can have only one" in save(preferred="a = b\nb = a")
    assert "Row 1: “1541” is not a word" in save(words="1541")
    assert "Someone changed these meanwhile" in save(seen="an older page")
    assert Course.of(project.pk).words == ["héon"]
