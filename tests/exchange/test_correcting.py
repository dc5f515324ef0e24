"""Uploading a corrected transcription."""

import uuid

from hypothesis import given, settings
from hypothesis import strategies as st

from antikva.exchange import matching
from antikva.jobs import runner
from antikva.jobs.models import Job, Kind
from antikva.proofreading import history
from antikva.proofreading.commands import Comment, Correct, Redo
from antikva.texts import tokens
from antikva.texts.models import Text
from normalizer.formats import files
from tests.building import decide, perform, undo
from tests.normalizer.formats.samples import decided as forms_given
from tests.normalizer.formats.samples import image, tei

OLD = "[1r]\nEs meg vagyon az az vr\nkit vaal latanac\n[1v]\nmind az nep ott"
NEW = "Elöljáró\n[2r]\nEs meg\nvagyon az vr kit vala latanac\n[2v]\nmind ez egez nep ott\n"


def decided(text):
    return list(text.readings.filter(state__gt=0).order_by("start").values_list("original", "form"))


def token(text, position):
    return text.tokens.get(position=position).pk


def test_what_is_on_unchanged_words_stays_and_the_rest_is_shown_first(anna, editor):
    text = anna.add({"a.txt": OLD.encode(), "1v.png": image()})
    decide(text, editor, 2, "megvagyon", stop=4)
    changed = [decide(text, editor, 8, "vala"), decide(text, editor, 12, "a")]
    decide(text, editor, 13, "nép")
    for position in 6, 8, 12:
        perform(text, editor, Comment, token=token(text, position), body=f"at {position}")
    text.bookmarks.create(user=editor, token_id=token(text, 12), seen_at=text.created_at)
    text.assignments.create(member=editor.memberships.get(), start=10, stop=15)
    ids, before = tokens.ids(text), decided(text)

    seen = anna.compare(text, NEW)
    assert seen["lost"] == [
        ["1r:2", "vaal", "vala", "vala", "bela"],
        ["1v:1", "az", "ez egez", "a", "bela"],
    ]
    assert (seen["kept"], [row[3] for row in seen["comments"]]) == (2, ["at 8", "at 12"])
    assert decided(text) == before

    assert "is in place" in anna.replace(text).text
    assert text.is_ready and tokens.document(text).text == NEW
    assert (decided(text), text.checked) == ([("meg vagyon", "megvagyon"), ("nep", "nép")], 2)
    assert (token(text, 8), token(text, 14)) == (ids[8], ids[13])
    at = dict(text.comments.values_list("body", "token__transcription"))
    assert at == {"at 6": "vr", "at 8": "vala", "at 12": "ez"}
    assert text.scans.get().token.transcription == "[2v]"
    assert text.assignments.values_list("start", "stop").get() == (10, 16)
    assert text.bookmarks.get().token.transcription == "ez"
    assert text.files.count() == 2

    events = {e.what for at in (8, 12) for e in history.events([token(text, at)])}
    assert {"vaal → vala", "vala", "az → a"} <= events
    for action in changed:
        undo(text, editor, action)
    perform(text, editor, Redo, target=changed[1])
    assert len(decided(text)) == 2


def test_a_decision_made_after_the_preview_is_shown_before_it_is_undone(anna, editor):
    text = anna.add({"a.txt": OLD.encode()})
    assert anna.compare(text, NEW)["lost"] == []
    decide(text, editor, 8, "vala")
    assert "has changed since you looked" in anna.replace(text).text
    assert (tokens.document(text).text, len(decided(text))) == (OLD, 1)
    anna.replace(text)
    assert tokens.document(text).text == NEW


def test_corrections_made_in_the_editor_and_the_new_files_markup_and_forms_hold(anna, editor):
    def edition(*words):
        return tei(f"<p>{' '.join(words)}</p>")

    text = anna.add({"a.xml": edition('<w norm="úr">vr</w> vaal kitt', '<w norm="nép">nep</w>')})
    for position, before, after in (1, "vaal", "vala"), (2, "kitt", "kit"):
        perform(text, editor, Correct, token=token(text, position), before=before, after=after)
        decide(text, editor, position, after)
    decide(text, editor, 3, "Nép")
    new = edition('<hi>Es</hi> <w norm="Úr">vr</w> vaal kit', '<w norm="népe">nep</w>')
    assert anna.compare(text, new, "a.xml")["lost"] == []
    anna.replace(text)
    assert decided(text) == [("vr", "Úr"), ("vala", "vala"), ("kit", "kit"), ("nep", "Nép")]
    written = anna.download("tei", text).content
    assert b"<hi><choice><orig>Es" in written
    assert forms_given(files.read(written)) == decided(text)


def test_an_open_editor_waits_and_then_reloads(anna, monkeypatch):
    text = anna.add({"a.txt": OLD.encode()})
    anna.compare(text, NEW)
    ranking = Job.objects.create(
        project=text.project, text=text, kind=Kind.RANK, priority=0, state=Job.State.RUNNING
    )
    anna.replace(text)
    assert tokens.document(text).text == OLD

    ranking.delete()
    Job.objects.update(run_after=text.created_at)
    with monkeypatch.context() as patch:
        patch.setitem(runner._handlers, Kind.NORMALIZE, lambda job: None)
        runner.run_due()
    command = {"kind": "undo", "id": str(uuid.uuid4())}
    assert (
        anna.client.post(f"/texts/{text.pk}/act/", command, "application/json").status_code == 503
    )
    Job.objects.filter(kind=Kind.NORMALIZE).update(state=Job.State.WAITING)
    runner.run_due()
    assert Text.objects.ready().exists()
    polled = anna.client.get(f"/texts/{text.pk}/changes/?screen=1&since={text.revision}")
    assert polled["HX-Refresh"] == "true"


def test_an_approved_text_is_not_replaced(anna):
    text = anna.add({"a.txt": OLD.encode()})
    anna.compare(text, NEW)
    Text.objects.update(stage=Text.Stage.APPROVED)
    assert "cannot be corrected" in anna.replace(text).text
    assert tokens.document(text).text == OLD


def test_pages_that_change_places_are_found_again():
    first, second = [f"a{n}" for n in range(30)], [f"b{n}" for n in range(20)]
    found = matching.match(first + second, [*second, *first[:2], "x", *first[3:]])
    assert set(range(50)) - found.keys() == {2}


@settings(max_examples=150, derandomize=True, deadline=None)
@given(*[st.lists(st.sampled_from("abc"), max_size=40)] * 2)
def test_every_token_is_either_matched_with_its_like_or_in_one_change(old, new):
    found = matching.match(old, new)
    changes = list(matching.changes(found, len(old), len(new)))
    assert all(old[at] == new[to] for at, to in found.items())
    assert sorted([*found, *(at for c in changes for at in c.old)]) == list(range(len(old)))
    assert sorted([*found.values(), *(to for c in changes for to in c.new)]) == list(
        range(len(new))
    )
