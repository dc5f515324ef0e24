"""A project's people and its model, as an admin, an editor and a reviewer meet them."""

from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from antikva.projects.models import Role
from antikva.texts import uploads
from tests.browser.editing import Editor
from tests.building import PASSWORD, TAUGHT, decide, person, wait_for_jobs


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def follow(page, *names):
    for name in names:
        page.get_by_role("link", name=name, exact=True).first.click()


@pytest.fixture
def normalized(server, project, admin):
    def normalized(content):
        text = uploads.add_text(project, content.encode(), by=admin, title="Próba")
        wait_for_jobs()
        text.refresh_from_db()
        return text

    return normalized


def test_from_invitation_to_approval(visit, new_context, admin, project, text):
    chief = visit(admin, f"/projects/{project.pk}/people/")
    press(chief, "Make an invitation link")
    invitation = chief.input_value("#invitation")
    page = new_context(locale="en-GB").new_page()
    page.goto(invitation)
    for name, value in {"username": "dóra", "password1": PASSWORD, "password2": PASSWORD}.items():
        page.fill(f"[name={name}]", value)
    press(page, "Continue")
    expect(page.get_by_role("link", name=project.name)).to_be_visible()
    assert page.request.get(invitation).status == 404

    follow(chief, "Work")
    chief.get_by_label(text.title).check()
    chief.get_by_label("Person").select_option(label="dóra")
    press(chief, "Assign what is ticked")
    expect(chief.get_by_role("row", name=text.title)).to_contain_text("dóra")

    page.reload()
    follow(page, "Continue")
    Editor(page).click("fwl").press("2").shows("fwl", "fül").saved()
    follow(page, "Proofreading")
    press(page, "Send for review")
    expect(page.locator("#stage")).to_have_text("In review")
    expect(page.get_by_role("button", name="Approve")).to_have_count(0)

    reviewer = visit(person("cili", project, Role.REVIEWER), "/")
    follow(reviewer, "Review")
    expect(reviewer.locator("#findings tr", has_text="fül")).to_contain_text("dóra")
    reviewer.fill("#note", "Itt föl kell.")
    press(reviewer, "Send back")
    expect(reviewer.locator("#stage")).to_have_text("Proofreading")

    follow(page, "Antikva")
    expect(page.locator("#own-work")).to_contain_text("Itt föl kell.")
    follow(page, "Continue")
    Editor(page).click("fwl").press("1").shows("fwl", "föl").saved()
    follow(page, "Proofreading")
    press(page, "Send for review")
    expect(page.locator("#stage")).to_have_text("In review")
    reviewer.reload()
    press(reviewer, "Approve")
    expect(reviewer.locator("#stage")).to_have_text("Approved")
    follow(page, "Open in the editor")
    Editor(page).click("fwl").press("2").sees("read-only for you").shows("fwl", "föl")


def test_a_rule_changes_the_ranking(visit, open_editor, admin, project, normalized):
    ed = open_editor(normalized("az nap raqog")).click("raqog")
    expect(ed.unit("raqog").locator(".form")).not_to_have_text("ragyog")
    page = visit(admin, f"/projects/{project.pk}/correspondences/")
    page.fill("#new-rule [name=original]", "q")
    page.fill("#new-rule [name=modern]", "gy")
    page.select_option("#new-rule [name=kind]", "fix")
    press(page, "See what would change")
    expect(page.locator("#preview tr", has_text="raqog")).to_contain_text("ragyog")
    press(page, "Set this rule")
    expect(page.locator("#channel tr").nth(1)).to_contain_text("fix")
    wait_for_jobs()
    ed.reload().shows("raqog", "ragyog")


def test_going_back_a_version(visit, open_editor, admin, project, normalized):
    def reestimate(number):
        press(page, "Re-estimate the model")
        expect(page.get_by_role("row", name=f"Version {number}")).to_contain_text("in use")
        wait_for_jobs()

    text = normalized(" ".join(TAUGHT) + "\naz nap raqog")
    page = visit(admin, f"/projects/{project.pk}/versions/")
    decide(text, admin, 6, "az")
    reestimate(1)
    ed = open_editor(text)
    guess = ed.unit("raqog").locator(".form").inner_text()
    for at, form in enumerate(TAUGHT.values()):
        decide(text, admin, at, form)
    reestimate(2)
    ed.shows("raqog", "ragyog")

    page.get_by_role("row", name="Version 1").get_by_role("button").click()
    expect(page.get_by_role("row", name="Version 1")).to_contain_text("in use")
    assert guess != "ragyog"
    ed.shows("raqog", guess).shows("naq", "nagy", "overridden")
    follow(page, "Dashboard")
    expect(page.locator("#warnings")).to_contain_text("An admin chose the version in use")

    # The charts are drawn from the same figures as their tables and files.
    drawn = "Chart.getChart(document.querySelector('#by-person canvas')).data.datasets[0].data"
    page.wait_for_function(f"() => window.Chart?.instances[5] && {drawn}[0] === 7")
    with page.expect_download() as download:
        page.locator("#by-person").get_by_role("link", name="CSV").click()
    assert Path(download.value.path()).read_text("utf-8").splitlines()[1] == "anna,7,0,0,0.0"


@pytest.mark.parametrize(("scheme", "locale"), [("light", "en"), ("dark", "hu")])
def test_axe_finds_nothing_serious(server, visit, admin, project, text, scheme, locale):
    decide(text, admin, 2, "fül")
    paths = {
        "light": ["dashboard/", "people/", "house-rules/", "material/"],
        "dark": ["dashboard/", "work/", "correspondences/?letters=ew", "versions/"],
    }
    page = visit(admin, f"/texts/{text.pk}/review/", color_scheme=scheme, locale=locale)
    for path in [None, *paths[scheme]]:
        if path:
            page.goto(f"{server.url}/projects/{project.pk}/{path}")
        found = Axe().run(page).response["violations"]
        serious = [v for v in found if v["impact"] in ("serious", "critical")]
        assert not [(path, v["id"], v["nodes"][0]["html"]) for v in serious]
