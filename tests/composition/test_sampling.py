import pytest

from tests.catalogue.pages import catalogued, said, table

RULES = ["Sample size", "Share of the print", "Places in the print", "Authors"]


@pytest.fixture
def path(project):
    return f"/projects/{project.pk}/sampling/"


@pytest.fixture
def findings(admin_client, path):
    """With thresholds a hundredth of the paper's for words, and the paper's for the rest."""
    rules = {"words": 10, "percent": 5, "places": 2, "years": 5, "each_author": "on"}
    assert "saved" in said(admin_client.post(path, rules, follow=True))
    return lambda: [row[rule] for row in table(admin_client, path) for rule in RULES]


def test_the_papers_thresholds_are_the_default(admin_client, path, project, proposed):
    catalogued(project, proposed("szo " * 660), words=30_000)
    [row] = table(admin_client, path)
    assert [row[rule] for rule in RULES[:2]] == ["needs 340 more words", "needs 840 more words"]


@pytest.mark.parametrize(
    ("content", "typed", "rule", "expected"),
    [
        ("az vr, monda.", {}, 0, "needs 7 more words"),
        ("az vr monda", {"words": 4}, 0, "needs 1 more word"),
        ("az vr monda", {"words": 3}, 0, "3 words"),
        ("az vr monda", {"in_full": "yes"}, 2, "the whole work"),
        ("az vr monda", {}, 1, "the extent is not known"),
        ("az vr monda", {"words": 60}, 1, "5%"),
        ("az vr monda", {"words": 61}, 1, "needs 1 more word"),
        ("az vr monda", {"pages": 20}, 1, "its pages are not known: list its excerpts"),
        ("[1r] az [1v] vr", {"pages": 100}, 1, "needs 3 more pages"),
        ("[1r] az [1v] vr [2r] ki", {}, 2, "needs an excerpt from 1 more place"),
        ("[1r] az [1v] vr [9r] ki", {}, 2, "2 places"),
    ],
)
def test_the_page_says_what_is_missing(findings, project, proposed, content, typed, rule, expected):
    catalogued(project, proposed(content), **typed)
    assert findings()[rule] == expected


def test_excerpts_give_pages_places_and_authors(findings, project, proposed):
    text = proposed("az vr monda")
    catalogued(project, text, pages=100, authors="Egy Ede; Két Kata")
    text.excerpts.create(first_page="1r", last_page="2v", author="Egy Ede")
    assert findings()[1:] == [
        "needs 1 more page",
        "needs an excerpt from 1 more place",
        "needs an excerpt by Két Kata",
    ]
    text.excerpts.create(first_page="30r", last_page="30r", author="Két Kata")
    assert findings()[1:] == ["5%", "2 places", "each author"]


def test_a_threshold_out_of_range_changes_nothing(admin_client, path):
    page = admin_client.post(path, {"words": 1, "percent": 101, "places": 2, "years": 5})
    assert "100" in said(page)
    assert page.context["rules"].words == 1000


def test_redundancy_needs_all_four_alike_within_five_years(admin_client, path, project):
    same = {
        "place": "Debrecen",
        "printer": "Török Mihály",
        "authors": "Méliusz Péter",
        "genre": "próza",
    }
    prints = [
        {"year": 1562},
        {"year": 1567},
        {"year": 1573},
        {"year": 1562, "genre": "ének"},
        {"year": 1562, "left_out": "újrakiadás"},
        {"year": 1562, "authors": ""},
        {"year": 1562, "authors": ""},
    ]
    for number, differs in enumerate(prints, 1):
        catalogued(project, rmny=number, **same | differs)
    runs = admin_client.get(path).context["alike"]
    assert [[entry.print.rmny for entry in run] for run in runs] == [["1", "2"]]
