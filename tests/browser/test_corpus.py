"""Building a corpus from the five prints, and asking it questions."""

from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from antikva.texts import uploads
from tests.browser.editing import Editor
from tests.building import wait_for_jobs
from tests.catalogue.pages import catalogued
from tests.search.analyser import tagged

CATALOGUE = """RMNy;Cím;Szerző;Év;Hely;Nyomdász;Műfaj;Szöveg
49;Új Testamentum;Sylvester János;1541;Sárvár;Abádi Benedek;;sylvester-1541
208;Újtestamentum;Heltai Gáspár;1565?;Kolozsvár;Heltai Gáspár;;heltai-1565
652;Vizsolyi Biblia;Károli Gáspár;1590;Vizsoly;Mantskovit Bálint;;karoli-1590
1352;Szent Biblia;Káldi György;1626;Bécs;Formica Máté;;kaldi-1626
"""


def add_verses(project, admin, shared, name, page, verses):
    lines = (shared / f"data/prints/dev/{name}.tsv").read_text("utf-8").splitlines()[verses]
    content = "\n".join([f"[{page}]", *(line.split("\t")[0] for line in lines)])
    title = name if page == "1r" else f"{name}, {page}"
    uploads.add_text(project, content.encode(), by=admin, title=title)


def test_catalogue_sample_search_and_open_a_hit(visit, project, admin, shared):
    for name in "pesti-1536", "sylvester-1541", "heltai-1565", "karoli-1590", "kaldi-1626":
        add_verses(project, admin, shared, name, "1r", slice(30))
    add_verses(project, admin, shared, "pesti-1536", "40r", slice(100, 150))
    wait_for_jobs()

    page = visit(admin, f"/projects/{project.pk}/catalogue/")

    def click(name, role="link"):
        page.get_by_role(role, name=name, exact=True).first.click()

    click("Import")
    sheet = {"name": "k.csv", "mimeType": "text/csv", "buffer": CATALOGUE.encode("cp1250")}
    page.set_input_files("#file", sheet)
    click("Show what it will change", "button")
    expect(page.locator("#summary")).to_contain_text("Prints to add: 4.")
    click("Make these changes", "button")

    click("pesti-1536")
    typed = {"Title": "Evangéliumok", "RMNy": "16", "Year": "1536", "Extent in words": "20 000"}
    for label, value in typed.items():
        page.get_by_label(label, exact=True).fill(value)
    click("Save", "button")
    click("Sampling")
    row = page.locator("#samples tr", has_text="RMNy 16,")
    expect(row.locator(".fails")).to_contain_text(["more words", "more words", "1 more place"])
    click("RMNy 16, Evangéliumok")
    page.get_by_label("Move a text to this print").select_option(label="pesti-1536, 40r")
    click("Move", "button")
    expect(page.locator("#verdict .holds")).to_have_count(4)
    click("Sampling")
    expect(row.locator(".holds")).to_have_count(4)

    click("Prints")
    page.get_by_label("Tick all").check()
    page.select_option("#field", "genre")
    page.locator("#bulk [name=genre]").fill("bibliafordítás")
    click("Change them", "button")
    expect(page.locator("#prints td.place:nth-child(2)")).to_have_text(
        ["16", "49", "208", "652", "1352"]
    )
    expect(page.locator("#prints td", has_text="bibliafordítás")).to_have_count(5)

    click("Search")
    page.get_by_label("Word or phrase").fill("kezdet*")
    page.keyboard.press("Enter")
    expect(page.locator("#hits")).to_contain_text("RMNy 652, Vizsolyi Biblia")
    page.get_by_label("Word or phrase").fill("KEZDEtbe")
    page.get_by_label("Layer").select_option("original")
    page.get_by_label("Match case").check()
    click("Search", "button")
    expect(page.locator("#total")).to_contain_text("1 hit ")
    expect(page.locator(".cited")).to_contain_text("1565? · 1r:1")
    assert page.url.endswith("/search/?q=KEZDEtbe&layer=original&case=on")
    address = page.url
    page.locator(".found a").click()
    Editor(page).is_at("KEZDEtbe").press("r").type("Elején").press("Enter").saved()
    page.goto(address)
    expect(page.locator(".found")).to_contain_text("Elején")
    with page.expect_download() as download:
        click("CSV")
    assert ",Elején," in Path(download.value.path()).read_text("utf-8")


def test_imported_analyses_show_in_the_editor(visit, project, admin, proposed):
    data = tagged(proposed("az {hazba>házban .9}"), "conllu").encode()
    page = visit(admin, f"/projects/{project.pk}/search/analyses/")
    page.set_input_files("#files", {"name": "a.conllu", "mimeType": "text/plain", "buffer": data})
    page.get_by_role("button", name="Import the analyses").click()
    page.locator("#analysed a").click()
    ed = Editor(page).click("hazba").sees("házban: ház NOUN", "#analyses")
    ed.press("r").type("házba").press("Enter").saved().click("hazba").sees("stale", "#analyses")


def test_axe_finds_nothing_serious(server, visit, admin, project, text):
    catalogued(project, text, rmny="88a", year=1551, printer="Hoffgreff")
    page = visit(admin, f"/prints/{text.print_id}/", color_scheme="dark", locale="hu-HU")
    for path in "", "catalogue/", "sampling/", "search/?q=az", "search/variants/?q=föl":
        if path:
            page.goto(f"{server.url}/projects/{project.pk}/{path}")
        found = Axe().run(page).response["violations"]
        assert not [each["id"] for each in found if each["impact"] in ("serious", "critical")], path
