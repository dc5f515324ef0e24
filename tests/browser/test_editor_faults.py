"""Each fault must lose nothing and double nothing."""

from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from antikva.proofreading.models import Decision
from antikva.texts.models import State, Text
from tests.browser.editing import TEXT, Editor, decided
from tests.building import PASSWORD, propose, wait_until

TWO = [("Es", "És"), ("fwl", "fül")]


def stored_once(text, expected):
    assert decided(text) == expected
    assert Decision.objects.count() == len(expected)


def test_a_dropped_connection_and_a_reload(open_editor, text):
    ed = open_editor(text)
    ed.page.route("**/act/*", lambda route: route.abort())
    wait_until(lambda: ed.page.evaluate("fetch('/act/').then(() => false, () => true)"))
    ed.press("Space 3 z 2").shows("fwl", "fül").says("Unsaved changes kept here: 4")
    ed = ed.reload().shows("fwl", "fül", "overridden").says("kept here: 4")
    assert decided(text) == []
    ed.page.unroute("**/act/*")
    ed.saved()
    assert decided(text) == TWO


def test_a_reply_that_is_lost_after_the_decision_was_stored(open_editor, text):
    ed = open_editor(text)
    ed.page.route("**/act/*", lambda route: (route.fetch(), route.abort()), times=1)
    ed.press("Space 2").says("No connection").saved()
    stored_once(text, TWO)


def test_a_server_that_is_killed_and_restarted(server, open_editor, text):
    ed = open_editor(text).press("Space").saved()
    server.stop(kill=True)
    ed.press("2").shows("fwl", "fül").says("No connection")
    server.start()
    ed.saved()
    stored_once(text, TWO)


def test_an_expired_login(open_editor, text, editor):
    ed = open_editor(text)
    Session.objects.all().delete()
    ed.press("Space 2").says("Logged out").page.get_by_text("Log in again").click()
    ed.page.fill("[name=username]", editor.username)
    ed.page.fill("[name=password]", PASSWORD)
    ed.press("Enter")
    Editor(ed.page).saved().shows("fwl", "fül")
    stored_once(text, TWO)


def test_a_double_key_press(open_editor, text):
    ed = open_editor(text).click("vylag").press("1 1 Space").saved()
    stored_once(text, [("vylag", "vilag")])
    ed.click("az").press("a").sees("2", "#ticked").press("Enter Enter").saved()
    stored_once(text, [("az", "az"), ("az", "az"), ("vylag", "vilag")])


def test_two_tabs_share_what_is_unsent(open_editor, text):
    first = open_editor(text)
    context = first.page.context
    context.route("**/act/*", lambda route: route.abort())
    first.press("Space")
    second = context.new_page()
    second.goto(first.page.url)
    second = Editor(second).shows("Es", "És", "confirmed").click("fwl").press("2")
    second.says("kept here: 2").page.close()
    first.says("kept here: 2")
    context.unroute("**/act/*")
    first.saved().shows("fwl", "fül")
    stored_once(text, TWO)


def test_a_late_reply_does_not_bring_back_an_older_state(open_editor, text):
    ed, held = open_editor(text), []
    ed.page.route("**/changes/*", lambda route: held.append((route, route.fetch())))
    ed.click("fwl").press("2").saved()
    wait_until(
        lambda: (ed.page.title() and any(reply.status == 200 for _, reply in held)) or release(held)
    )
    ed.click("fwl").press("3").saved()
    route, reply = held.pop()
    assert "fül" in reply.text()
    with ed.page.expect_request("**/changes/*"):
        route.fulfill(response=reply)
    assert ed.unit("fwl").locator(".form").text_content() == "fél"
    assert decided(text) == [("fwl", "fél")]
    ed.page.unroute_all(behavior="ignoreErrors")


def release(held):
    """Let through the polls that found nothing new."""
    while held and held[0][1].status == 204:
        route, reply = held.pop(0)
        route.fulfill(response=reply)


def test_two_people_see_each_other_and_the_second_chooses(open_editor, text, admin):
    bela, anna = open_editor(text), open_editor(text, admin)
    anna.press("Space")
    bela.shows("Es", "És", "confirmed").page.context.set_offline(True)
    anna.press("2 Space").saved()
    bela.click("fwl").press("3 s").page.context.set_offline(False)
    bela.sees("anna has meanwhile decided “fwl”", "#problems").shows("fwl", "fül")
    bela = bela.reload().says("waiting for your choice: 3")
    bela.page.get_by_role("button", name="Use mine: fél").click()
    for _ in range(2):
        bela.page.get_by_role("button", name="Keep theirs: megvagyon").first.click()
    bela.saved()
    anna.shows("fwl", "fél")
    assert decided(text) == [("Es", "És"), ("fwl", "fél"), ("meg vagyon", "megvagyon")]


def test_what_is_confirmed_is_what_was_seen(open_editor, text):
    ed = open_editor(text)
    propose(text, TEXT.replace("föl .6|fül .3", "fül .6|föl .3").replace("ki\n", "{ki>kő .9}\n"))
    ed.shows("fwl", "fül", nth=1).shows("fwl", "föl").shows("ki", "ki")
    ed.press("ArrowRight Space").saved()
    assert text.readings.values_list("form", "state").get(start=2) == ("föl", State.CONFIRMED)
    ed.press("ArrowDown").shows("ki", "kő")


def test_a_refused_change_is_shown_and_blocks_nothing(open_editor, text):
    ed = open_editor(text)
    Text.objects.update(stage=Text.Stage.APPROVED)
    ed.press("r").type("Ámde").press("Enter").sees("is approved", "#problems").sees(
        "Ámde", "#problems"
    )
    ed.shows("Es", "És", "undecided")
    Text.objects.update(stage=Text.Stage.PROOFREADING)
    ed.press("2").page.get_by_role("button", name="Try again").click()
    expect(ed.page.locator("#problems")).to_be_empty()
    ed.saved()
    stored_once(text, [("Es", "Ámde"), ("fwl", "fül")])
