"""From the first start to a downloaded text, as a new owner would go."""

import re
from pathlib import Path

from playwright.sync_api import expect

from antikva.projects.models import Project
from antikva.texts.models import Text
from tests.browser.editing import Editor
from tests.building import PASSWORD, TAUGHT, wait_for_jobs, wait_until

# It has the habit of the words in TAUGHT, which only the corrections can teach.
UNSEEN, ITS_FORM = "raqog", "ragyog"


def test_upload_proofread_learn_and_download(start_server, new_context, shared, tmp_path):
    verses = (shared / "data/prints/dev/heltai-1565.tsv").read_text("utf-8").splitlines()
    originals = [verse.split("\t")[0] for verse in verses]
    source = tmp_path / "heltai.txt"
    source.write_text(
        "\n".join([*originals, "[2r]", ", ".join(TAUGHT) + ".", f"az nap {UNSEEN}"]), "utf-8"
    )

    server = start_server()
    page = new_context(locale="en-GB").new_page()
    page.goto(wait_until(lambda: re.search(r"http\S+/link/\S+", server.output))[0])
    for name, value in {"username": "anna", "password1": PASSWORD, "password2": PASSWORD}.items():
        page.fill(f"[name={name}]", value)
    page.get_by_role("button", name="Continue").click()
    page.fill("[name=name]", "Antikvakorpusz")
    page.get_by_role("button", name="Create the project").click()
    page.get_by_role("link", name="Add texts").click()
    page.set_input_files("#files", source)
    page.get_by_role("button", name="Upload").click()
    page.get_by_role("button", name="Add and normalize").click()
    page.get_by_role("link", name="heltai").click(timeout=240_000)

    ed = (
        Editor(page)
        .shows("KEZDEtbe", "Kezdetbe")
        .press("Enter")
        .shows("KEZDEtbe", "Kezdetbe", "confirmed")
    )
    ed.press("g").type("2r").press("Enter").is_at("naq")
    for original, form in TAUGHT.items():
        ed.click(original).press("r").type(form).press("Enter")
    before = ed.saved().click(UNSEEN).page.locator("#candidates").inner_text()
    assert ed.unit(UNSEEN).locator(".form").inner_text() != ITS_FORM

    page.get_by_role("link", name="Dashboard").click()
    text = Text.objects.get()
    expect(page.get_by_role("row").filter(has_text="anna").first).to_contain_text(str(text.checked))
    page.get_by_role("button", name="Re-estimate").click()
    wait_until(Project.objects.get().versions.exists)
    wait_for_jobs()

    page.get_by_role("link", name="Texts").click()
    page.get_by_role("link", name="Download").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    lines = Path(download.value.path()).read_text("utf-8").splitlines()
    assert lines[0].startswith("Kezdetbe vala amaz")
    assert lines[len(originals) : -1] == ["[2r]", ", ".join(TAUGHT.values()) + "."]
    assert lines[-1].endswith(ITS_FORM)
    page.get_by_role("link", name="Texts").click()
    page.get_by_role("link", name="heltai").click()
    Editor(page).is_at(UNSEEN).shows(UNSEEN, ITS_FORM)
    assert page.locator("#candidates").inner_text() != before
