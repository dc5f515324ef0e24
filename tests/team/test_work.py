import pytest

from antikva.projects.models import Role
from antikva.proofreading import places
from antikva.proofreading.commands import Comment, Refused
from antikva.team import review, work
from antikva.team.forms import NOBODY
from antikva.texts.models import Mark
from tests.building import decide, perform, person, undo

PAGES = "[1r] egy kettő\n[1v] három négy\n[2r] öt\n[2v] hat"


@pytest.fixture
def assign(admin_client, project, editor):
    def assign(text, **pages):
        fields = {"texts": text.pk, "member": editor.memberships.get().pk, **pages}
        return admin_client.post(f"/projects/{project.pk}/work/", fields)

    return assign


def test_pages_are_assigned_and_the_work_goes_on_where_it_stopped(proposed, editor, assign):
    text = proposed(PAGES)
    for _twice in range(2):
        assign(text, first_page="[1V]", last_page="2r")
    decide(text, editor, 4, "három")
    [task] = work.tasks(editor)
    assert (task.pages, task.decided, task.units) == ("1v–2r", 1, 3)
    assert task.link.endswith(f"?token={text.tokens.get(transcription='négy').pk}")
    places.remember(editor, text.tokens.get(transcription="öt"))
    assert work.tasks(editor)[0].link == f"/texts/{text.pk}/"


def test_the_work_page_finds_what_is_left_to_hand_out(
    proposed, project, editor, assign, admin_client
):
    def shown(**chosen):
        return list(admin_client.get(f"/projects/{project.pk}/work/", chosen).context["page"])

    taken, free = proposed(PAGES), proposed(PAGES)
    for page in "1r", "2r":
        assign(taken, first_page=page, last_page=page)
    free.print.printer = project.printers.create(name="Heltai")
    free.print.save()
    assert shown() == shown(stage="proofreading") == [taken, free]
    assert shown(assignee=editor.memberships.get().pk) == [taken]
    assert shown(assignee=NOBODY) == shown(printer=free.print.printer_id) == [free]
    assert shown(stage="approved") == shown(printer="x") == []


def test_a_finished_text_asks_to_be_sent_for_review(proposed, editor, assign):
    assign(text := proposed("egy kettő"))
    decide(text, editor, 0, "egy")
    assert not work.tasks(editor)[0].awaits_sending
    decide(text, editor, 1, "kettő")
    assert work.tasks(editor)[0].awaits_sending


@pytest.mark.parametrize(
    ("pages", "cause"),
    [
        ({"first_page": "9r"}, "has no page 9r"),
        ({"first_page": "1r", "last_page": "9v"}, "has no page 9v"),
        ({"first_page": "2r", "last_page": "1r"}, "comes before the first"),
    ],
)
def test_pages_that_are_not_there_are_refused(proposed, editor, assign, pages, cause):
    assert cause in assign(proposed(PAGES), **pages).text
    assert not work.tasks(editor)


def test_an_approved_text_is_read_only_until_it_is_reopened(proposed, project, editor, client):
    def move(name, note=""):
        client.post(f"/texts/{text.pk}/move/", {"move": name, "note": note})
        text.refresh_from_db()
        return text.stage

    text, reviewer = proposed(PAGES), person("cili", project, Role.REVIEWER)
    decided = decide(text, editor, 1, "egy")
    places.remember(editor, text.tokens.first())
    client.force_login(reviewer)
    assert [move("approve"), move("submit")] == ["proofreading", "review"]
    assert (list(work.to_review(reviewer)), list(work.to_review(editor))) == ([text], [])
    assert move("send_back", "Hiányos") == "proofreading"
    assert work.tasks(editor)[0].sent_back.note == "Hiányos"
    assert [move("submit"), move("approve")] == ["review", "approved"]
    assert not work.tasks(editor)
    with pytest.raises(Refused):
        decide(text, editor, 2, "kettő")
    with pytest.raises(Refused):
        undo(text, editor, decided)
    assert move("reopen") == "proofreading"
    decide(text, editor, 2, "kettő")
    assert text.checked == 2


def test_the_reviewer_is_shown_what_deserves_a_look(proposed, editor):
    text = proposed("{fwl>föl .6|fül .3} {fwl>föl .6|fül .3} vala ott")
    decide(text, editor, 0, "föl")
    decide(text, editor, 1, "fül")
    decide(text, editor, 2, "vala", marks=Mark.UNCERTAIN.value)
    perform(text, editor, Comment, token=text.tokens.get(position=3).pk, body="Hol?")
    found = review.findings(text)
    assert [reading.form for reading in found["overrides"]] == ["fül"]
    assert [reading.form for reading in found["uncertain"]] == ["vala"]
    assert [comment.body for comment in found["comments"]] == ["Hol?"]
    assert [sorted(each.forms) for each in found["inconsistencies"]] == [[("föl", 1), ("fül", 1)]]
