from tests.catalogue.pages import catalogued, table


def test_prints_words_and_letters_by_each_field(admin_client, project, proposed):
    shared = proposed("[1r] az vr, [9r] {meg vagyon>megvagyon .9}")
    shared.excerpts.create(first_page="1r", last_page="1r", author="Egy Ede")
    shared.excerpts.create(first_page="9r", last_page="9r", author="Két Kata")
    catalogued(project, shared, year=1550, place="Bécs", authors="Egy Ede; Két Kata")
    catalogued(project, proposed("koͤz"), year=1552, authors="Egy Ede")
    catalogued(project, rmny="7", year=1552, place="Bécs")
    rows = table(admin_client, f"/projects/{project.pk}/composition/")
    found = {tuple(row.values())[:2]: list(map(int, list(row.values())[2:])) for row in rows}
    assert found == {
        ("Year", "1550"): [1, 0, 4, 13],
        ("Year", "1551"): [0, 0, 0, 0],
        ("Year", "1552"): [1, 1, 1, 3],
        ("Place", "Bécs"): [1, 1, 4, 13],
        ("Place", "unknown"): [1, 0, 1, 3],
        ("Printer", "unknown"): [2, 1, 5, 16],
        ("Author", "Egy Ede"): [2, 0, 3, 7],
        ("Author", "Két Kata"): [1, 0, 2, 9],
        ("Author", "unknown"): [0, 1, 0, 0],
        ("Genre", "unknown"): [2, 1, 5, 16],
    }
