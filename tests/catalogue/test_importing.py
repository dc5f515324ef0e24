"""The catalogue as a spreadsheet."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from antikva.catalogue import entries
from antikva.projects.models import Project, Role
from tests.catalogue.pages import catalogued, said

HUNGARIAN = """Nyomtatványok jegyzéke;;;;;;;;

RMNy-szám;Cím;Szerző(k);Év;Nyomdahely;Nyomdász;Műfaj;Terjedelem;Megjegyzés
88a.;Énekek;"Egy Ede; Két Kata";1551 k.;Kolozsvár;Hoffgreff György;ének;96 oldal;kölcsön
304/1;Prédikációk;ismeretlen;é. n.;;HOFFGREFF GYÖRGY;próza;3 400 szó;
"""


class Importer:
    def __init__(self, client, project):
        self.client, self.project = client, project
        self.path = f"/projects/{project.pk}/catalogue/import/"

    def preview(self, content):
        data = content.encode() if isinstance(content, str) else content
        self.page = self.client.post(self.path, {"file": SimpleUploadedFile("k.csv", data)})
        return self.page.context.get("plan")

    def confirm(self):
        shown = {"table": self.page.context["table"], "digest": self.page.context["plan"].digest}
        return said(self.client.post(self.path, shown, follow=True))

    def values(self, *names):
        found = [entry.values() for entry in entries.listed(self.project)]
        return [tuple(each[name] for name in names) for each in found] if names else found


@pytest.fixture
def importer(admin_client, project):
    return Importer(admin_client, project)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1250"])
def test_a_bibliographers_table_is_shown_first_and_imported_once(importer, encoding):
    plan = importer.preview(HUNGARIAN.encode(encoding))
    assert (plan.added, plan.ignored, importer.values()) == (2, ["Megjegyzés"], [])
    assert "Prints added: 2" in importer.confirm()
    assert "changed meanwhile" in importer.confirm()
    assert importer.values("rmny", "authors", "year", "printer", "genre", "pages", "words") == [
        ("88a", "Egy Ede; Két Kata", "1551?", "Hoffgreff György", "ének", "96", ""),
        ("304/1", "", "", "Hoffgreff György", "próza", "", "3400"),
    ]


def test_each_fault_names_its_row_and_nothing_is_imported(importer):
    rows = ["RMNy,Year,Survives", "1,1527,", "2,tavaly,half", "", "1,,", ",1530,", "2024-01-02,,"]
    faults = importer.preview("\n".join(rows)).faults
    assert [(fault.row, fault.column, fault.cause[:26]) for fault in faults] == [
        (3, "Year", "“tavaly” is not one year. "),
        (3, "Survives", "“half” is not one of these"),
        (5, "", "It is the same print as ro"),
        (6, "", "A print needs an RMNy numb"),
        (7, "RMNy", "“2024-01-02” is not an RMN"),
    ]
    importer.confirm()
    assert importer.values() == []


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("a,b\n1,2", "needs a header row"),
        ("RMNy,Title\n", "no rows"),
        ("RMNy\n" + "1\n" * 5001, "may have 5000 rows"),
        (b"%PDF-1.4 ", "PDF"),
    ],
    ids=range(4),
)
def test_what_is_no_catalogue_is_refused(importer, content, message):
    assert importer.preview(content) is None
    assert message in said(importer.page)


def test_an_empty_cell_changes_nothing_and_a_dash_empties(importer, project):
    catalogued(project, rmny="7", place="Krakkó", genre="nyelvtan", year="1527")
    [change] = importer.preview("RMNy\tPlace\tGenre\tYear\n7\t\t-\t1528").changes
    assert list(change.differences()) == [("Genre", "nyelvtan", ""), ("Year", "1527", "1528")]
    importer.confirm()
    assert importer.values("place", "genre", "year") == [("Krakkó", "", "1528")]


def test_a_row_takes_a_text_and_lists_its_excerpts(importer, proposed):
    text = proposed("[1r] az [1v] vr [9r] monda", title="heltai")
    header = "RMNy,Text,Excerpts\n"
    [fault] = importer.preview(header + "186,Heltai,1r-2v").faults
    assert "no page mark [2v]" in fault.cause
    importer.preview(header + "186,Heltai,1r - 1v (Egy-Két Ede); 9r")
    importer.confirm()
    [entry] = entries.listed(importer.project)
    assert (entry.print.rmny, entry.texts) == ("186", [text])
    assert list(map(str, entry.excerpts)) == ["1r–1v (Egy-Két Ede)", "9r"]


@pytest.mark.parametrize(("language", "kind"), [("en", "csv"), ("hu", "csv"), ("hu", "xlsx")])
def test_a_download_changes_nothing_here_and_fills_another_project(
    importer, admin, project, proposed, language, kind
):
    text = proposed("[1r] az vr")
    text.excerpts.create(first_page="1r", last_page="1r")
    typed = {"rmny": "304/1", "title": '=1+1; "x"', "authors": "Egy Ede; Két Kata", "year": "1571?"}
    catalogued(project, text, **typed, source="facsimile", in_full="yes", words=900)
    catalogued(project, title="Szótár", survival="lost", left_out="elveszett", printer="Vietor")
    path, headers = f"/projects/{project.pk}/catalogue/", {"Accept-Language": language}
    data = importer.client.get(path, {"download": kind}, headers=headers).content
    plan = importer.preview(data)
    assert (plan.unchanged, plan.changes, plan.faults, plan.ignored) == (2, [], [], [])

    other = Project.objects.create(name="Más")
    other.memberships.create(user=admin, role=Role.ADMIN)
    there = Importer(importer.client, other)
    assert [note.column for note in there.preview(data).notes] == ["Texts", "Excerpts"]
    there.confirm()
    assert there.values() == importer.values()
