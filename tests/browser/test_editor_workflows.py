import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from antikva.projects.models import Role
from antikva.proofreading.models import Bookmark, Decision
from antikva.texts.models import Mark
from tests.browser.editing import Editor, decided
from tests.building import decide, person, wait_until


def test_confirming_picking_and_typing(open_editor, text):
    ed = open_editor(text).press("Space 2").shows("Es", "És", "confirmed")
    ed.shows("fwl", "fül", "overridden").press("Enter").is_at("veſdel")
    ed.press("2 ArrowDown End e ArrowLeft Backspace").type("á").press("Enter").saved()
    assert decided(text) == [
        ("Es", "És"), ("fwl", "fül"), ("meg vagyon", "megvagyon"), ("iſten", "isten"), ("ki", "ki"),
        ("veſdel", "vesd el"), ("vylag", "világ"),
    ]  # fmt: skip
    how = Decision.objects.order_by("pk").values_list("method", "rank")
    assert list(how) == [
        ("single", 1),
        ("single", 2),
        *[("line", 1)] * 3,
        ("single", 2),
        ("single", None),
    ]


def test_a_paragraph_is_confirmed_only_as_far_as_it_is_in_view(server, open_editor, proposed):
    text = proposed("egy\nkettő\n\nhárom\n" + "sok\n" * 40)
    ed = open_editor(text).press(".").is_at("három").saved()
    assert len(decided(text)) == 2
    ed.press(".").saved()
    assert 5 < len(decided(text)) < 15


def test_the_mouse_does_the_same(open_editor, text):
    ed = open_editor(text).click("fwl")
    ed.page.locator("#candidates").get_by_text("fül").dblclick()
    ed.unit("vylag").dblclick()
    ed.page.fill("#typed", "világ")
    ed.click("ki").page.get_by_text("More changes and marks").click()
    ed.page.get_by_role("button", name="Join with the next").click()
    ed.saved()
    assert decided(text) == [("fwl", "fül"), ("ki menne", "kimenne"), ("vylag", "világ")]


def test_reshaping_units_and_undoing_it_all_after_a_reload(open_editor, text):
    ed = open_editor(text).click("meg").press("s").click("iſten").press("c ArrowRight j")
    ed.shows("ki", "kimenne").shows("menne", "", "rest")
    ed.press("ArrowRight s ArrowRight x ArrowRight i").type("egy").press("Enter")
    ed.click("vagyon").press("p").type(";").press("Enter").saved()
    work = [
        ("meg", "meg"), ("vagyon", "vagyon"), (",", ";"), ("iſten", "Isten"),
        ("ki menne", "kimenne"), ("veſdel", "vesd el"), ("az", ""), ("az", "az [egy]"),
    ]  # fmt: skip
    assert decided(text) == work

    ed = ed.reload().press("z " * 6 + "Control+z").saved().shows("meg", "megvagyon", "doubtful")
    assert decided(text) == []
    ed.reload().press("y " * 7).saved().shows("iſten", "Isten")
    assert decided(text) == work
    ed.click("iſten").press("o").saved().shows("iſten", "isten", "undecided")


def test_marks_and_a_foreign_passage(open_editor, text):
    ed = open_editor(text).press("u v ArrowRight m b b").click("sum")
    ed.press("Shift+ArrowRight Shift+ArrowRight l").saved().shows("vylag", "vylag")
    marks = text.readings.exclude(marks=0).order_by("start").values_list("form", "marks")
    assert list(marks) == [
        ("És", Mark.UNCERTAIN | Mark.NAME), ("föl", Mark.EMENDED),
        *[(word, Mark.FOREIGN) for word in ("sum", "fwl", "vylag")],
    ]  # fmt: skip


def test_comments_replies_and_resolving(open_editor, text, admin):
    ed = open_editor(text).click("fwl").press("k").type("Fül or föl?").press("Enter").saved()
    other = open_editor(text, admin).click("fwl").sees("Fül or föl?", "#details")
    other.page.get_by_role("button", name="Reply").click()
    other.type("The ear.").press("Enter")
    ed.sees("The ear.", "#details").press("Shift+K")
    expect(other.page.locator(".commented")).to_have_count(0)
    ed.press("z")
    expect(other.page.locator(".commented")).to_have_count(1)


def test_the_engine_explains_completes_and_follows_a_corrected_transcription(open_editor, upload):
    ed = open_editor(upload("Az iten igeie")).press("ArrowRight t Home ArrowRight")
    ed.page.locator("#palette").get_by_text("ſ").click()
    ed.press("Enter").shows("iſten", "Isten").sees("iten → iſten", "#history")
    expect(ed.page.locator("#why")).to_contain_text("In modern texts", timeout=120_000)
    ed.press("ArrowRight r").type("világos").sees("világosság", "#completions").press("ArrowDown")
    completed = ed.page.input_value("#typed")
    ed.press("Enter").shows("igeie", completed).press("z z").saved()
    expect(ed.unit("iten")).to_be_visible()


def test_a_decision_reaches_other_occurrences_and_the_concordance_settles_them(open_editor, text):
    ed = (
        open_editor(text)
        .click("fwl")
        .press("2")
        .shows("fwl", "fül", nth=1)
        .shows("fwl", "föl", nth=2)
    )
    ed.click("fwl", 1).sees("fül", "#elsewhere").press("a").sees(
        "The context suggests föl", "#tool"
    )
    ed.sees("1", "#ticked").press("Enter").saved()
    assert decided(text) == [("fwl", "fül")] * 2
    ed.press("z").saved()
    assert decided(text) == [("fwl", "fül")]


def test_the_work_list_and_the_consistency_list(open_editor, text, proposed, admin):
    sibling = proposed("fwl")
    decide(sibling, admin, 0, "fél")
    ed = open_editor(text).press("w").sees("Expected errors").press("Enter").sees("3", "#ticked")
    ed.press("2").sees("2", "#ticked").press("e Backspace Backspace").type("öl").press("Enter")
    ed.sees("3", "#ticked")
    ed.press("Enter").sees("Expected errors").press("Escape d").sees(
        "No form was decided in two ways"
    )
    ed.page.select_option("[name=scope]", "project")
    ed.page.locator("#tool").get_by_role("button", name="föl").click()
    ed.sees("Overridden, anna", "#tool").sees("0", "#ticked").press("a Enter").sees(
        "No form was decided"
    )
    assert decided(sibling) == [("fwl", "föl")]


def test_accepting_by_threshold_and_checking_a_sample(open_editor, text):
    ed = open_editor(text).press("h")
    row = ed.page.get_by_role("row").filter(has_text="99%")
    expect(row.get_by_role("cell")).to_have_text(["99%", "6", "0.0", "Accept"])
    row.get_by_role("button").click()
    ed.sees("not checked by anyone: 6").press("Enter").sees("Read every line")
    ed.press("Enter End").type("k").press("Enter " * 6).sees("1 of 6, or 16.7%").sees(
        "between 3.0% and 56.4%"
    )
    ed.press("Escape z").shows("ki", "ki", "accepted").press("z").shows("ki", "ki", "undecided")


def test_finding_the_way_in_a_long_text(server, open_editor, visit, proposed, editor):
    pages = [f"[{n}r]\n" + "az vr mondá néki\n" * 50 for n in (1, 2, 3)]
    text = proposed("".join(pages) + "{vége>vége .5} {Amen>ámen .95}")
    ed = open_editor(text).press("n").is_at("vége").sees("3 / 3", "#screen")
    ed.press("g").type("2r:7").press("Enter").sees("2r:7", "#details")
    ed.press("Enter PageDown").sees("3 / 3", "#screen").sees("4 of 602", "#progress")
    ed.press("ArrowLeft").is_at("néki").press("f").type("ÁMEN").press("Enter").sees(
        "3r:51", "#tool"
    )
    ed.press("Enter").is_at("Amen").sees("3r:51", "#details")
    link = ed.page.get_attribute("#permalink", "href")
    ed.press("ArrowLeft").page.get_by_role("link", name="Texts").click()
    wait_until(Bookmark.objects.filter(token__transcription="vége").exists)
    open_editor(text).is_at("vége")
    Editor(visit(editor, link)).is_at("Amen")


def test_a_hungarian_keyboard_and_the_browsers_own_keys(open_editor, text):
    ed = open_editor(text)
    keyboard = ed.page.context.new_cdp_session(ed.page)

    def strike(key, code, modifiers=0, **more):
        event = {"key": key, "code": code, "modifiers": modifiers, **more}
        keyboard.send("Input.dispatchKeyEvent", {"type": "keyDown", **event})

    alt, control, shift = 1, 2, 8
    ed.press("Space")
    strike("z", "KeyY")
    ed.shows("Es", "És", "undecided")
    strike("Dead", "Digit2", alt | control)
    strike("s", "KeyS", control)
    strike("x", "KeyX", alt)
    strike(" ", "Space", autoRepeat=True)
    strike("?", "Comma", shift)
    ed.sees("Pick that candidate", "#tool").press("Escape r")
    keyboard.send("Input.imeSetComposition", {"text": "˝", "selectionStart": 1, "selectionEnd": 1})
    keyboard.send("Input.insertText", {"text": "ő"})
    ed.press("Enter").saved()
    assert decided(text) == [("Es", "ő")]


def test_a_reader_can_look_but_not_decide(open_editor, text, project):
    ed = open_editor(text, person("cili", project, Role.READER)).press("n").is_at("fwl")
    ed.press("2").sees("read-only for you").shows("fwl", "föl", "doubtful")


@pytest.mark.parametrize(("scheme", "locale"), [("light", "en"), ("dark", "hu")])
def test_axe_finds_nothing_serious(server, open_editor, text, admin, scheme, locale):
    ed = open_editor(text, admin, color_scheme=scheme, locale=locale)

    def check():
        found = Axe().run(ed.page).response["violations"]
        assert not [
            (v["id"], v["nodes"][0]["html"])
            for v in found
            if v["impact"] in ("serious", "critical")
        ]

    ed.press("Space 2 u k").type("?").press("Enter t").page.wait_for_selector(".thread")
    check()
    for key in "?awh":
        ed.press(f"Escape {key}").page.wait_for_selector("#tool-title:not(.muted)")
        check()
    for path in (f"/projects/{text.project_id}/", f"/projects/{text.project_id}/upload/"):
        ed.page.goto(server.url + path)
        check()
