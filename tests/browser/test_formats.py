"""The public samples and bad files, from the upload page to the editor and the download."""

import re
from pathlib import Path

from playwright.sync_api import expect

from antikva.exchange import exports
from antikva.texts.models import Text
from normalizer.formats import files
from tests.browser.editing import Editor
from tests.building import decide
from tests.normalizer.formats.samples import decided, docx, image, zipped

SLOW = 120_000


def named(name, data):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": data}


def send(page, sent, button):
    page.set_input_files("#files", sent)
    page.get_by_role("button", name=button).click()


def shows_line(page, name):
    """The image has loaded, and a line is marked inside it. Gives that line's top."""
    expect(page.locator("#scan-name")).to_have_text(name)
    expect(page.locator("#scan")).not_to_have_js_property("naturalWidth", 0)
    expect(page.locator("#scan-line")).to_be_in_viewport()
    return page.locator("#scan-line").evaluate("line => parseFloat(line.style.top)")


def test_every_sample_is_imported_and_shown(visit, admin, project, shared):
    def inside(folder, pattern="*"):
        paths = sorted((shared / "data/formats" / folder).glob(pattern))
        return {path.name: path.read_bytes() for path in paths}

    sent = inside("page") | inside("tei", "*.xml") | inside("cora", "*.xml")
    sent |= {"garnier.zip": zipped(inside("alto")), "rossz.pdf": b"%PDF-1.7"}
    page = visit(admin, f"/projects/{project.pk}/upload/")
    send(page, [named(*each) for each in sent.items()], "Upload")
    expect(page.locator(".notice.error")).to_contain_text("This is a PDF", timeout=SLOW)
    expect(page.locator(".opening")).to_have_count(4)
    page.get_by_role("button", name="Add and normalize").click()

    def opened(title):
        page.goto(re.sub(r"/texts/.*", f"/projects/{project.pk}/", page.url))
        page.get_by_role("link", name=title).click(timeout=SLOW)
        return Editor(page)

    opened("Test101").shows("ſoltu", "sollst du", "imported").shows("eſſen", "gegessen")
    opened("Szép magyar komédia").sees("CREDULUS", "#lines")

    ed = opened("garnier").click("SONET")
    heading = shows_line(page, "f11.jpg")
    ed.click("pre¬").is_at("pre¬ miers")
    assert shows_line(page, "f11.jpg") > heading + 30
    expect(page.locator("#lines")).not_to_contain_text("A.ii.")
    width = page.locator("#scan").bounding_box()["width"]
    page.get_by_role("button", name="Zoom in").click()
    assert page.locator("#scan").bounding_box()["width"] > 1.2 * width

    opened("aepinus_bekentnis_1548").click("Gerecht-").is_at("Gerecht- ticheit")
    shows_line(page, "aepinus_bekentnis_1548_0006.tif")
    assert Text.objects.count() == 4


def test_a_corrected_word_file_an_image_and_a_download_by_a_job(visit, admin, editor, text):
    decide(text, editor, 2, "föl")
    decide(text, editor, 3, "megvagyon", stop=5)
    corrected = exports.edition(text)[0].text.replace("fwl", "fel", 1) + " az vr" * 50
    lines = "".join(f"<w:p><w:r><w:t>{x}</w:t></w:r></w:p>" for x in corrected.split("\n"))

    page = visit(admin, f"/texts/{text.pk}/correction/", locale="hu-HU")
    send(page, named("javitott.docx", docx(lines)), "Feltöltés")
    expect(page.get_by_role("group").first).to_contain_text(re.compile(r"fwl\s*fel\s*föl"))
    page.locator("[name=apply]").click()
    page.get_by_role("link", name=text.title).click(timeout=SLOW)
    Editor(page).shows("vagyon", "megvagyon", "confirmed")

    page = visit(admin, f"/texts/{text.pk}/images/")
    send(page, named("1r.tif", image("TIFF")), "Add the images")
    expect(page.get_by_label("On page")).to_have_value("1r")

    page = visit(editor, f"/projects/{text.project_id}/download/")
    expect(page.locator("#unchecked")).to_contain_text("still unchecked")
    page.get_by_label("TEI P5").check()
    Text.objects.update(token_count=exports.AT_ONCE + 1, covered=exports.AT_ONCE + 1)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    back = files.read(Path(download.value.path()).read_bytes())
    assert decided(back) == [("meg vagyon", "megvagyon")]
