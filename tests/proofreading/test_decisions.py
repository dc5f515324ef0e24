import uuid

import pytest
from django.db import IntegrityError

from antikva.projects.models import Project
from antikva.proofreading import actions
from antikva.proofreading.commands import Accept, Decide, Refused, Seen
from antikva.proofreading.models import CurrentDecision, Decision
from antikva.texts.models import State, Text
from tests.building import choice, decide, forms, perform, propose, proposed_text

LINE = "{fwl>föl .6|fül .3} {meg vagyon>megvagyon .8} az"


def test_a_decision_records_who_how_and_against_what(proposed, editor):
    text = proposed(LINE)
    decide(text, editor, 0, "fül")
    found = Decision.objects.current().get()
    assert (found.action.author, found.method, found.model_version) == (editor, "single", 0)
    assert (found.original, found.proposed, found.form, found.rank) == ("fwl", "föl", "fül", 2)
    assert text.readings.get(start=0).state == State.OVERRIDDEN
    assert (text.units, text.checked) == (3, 1)


def test_what_was_seen_is_stored_even_after_a_reranking(proposed, editor):
    text = proposed(LINE)
    propose(text, "{fwl>fél .9} meg vagyon az")
    decide(text, editor, 0, "föl", seen=Seen("föl", 1, 0))
    assert text.readings.values_list("form", "state").get(start=0) == ("föl", State.CONFIRMED)


def test_reranking_leaves_decisions_alone(proposed, editor):
    text = proposed(LINE)
    decide(text, editor, 1, "megvagyon", stop=3)
    propose(text, "{fwl meg>fölmeg .9} {vagyon az>vagyonaz .9}")
    assert forms(text) == ["fwl", "megvagyon", "az"]


def test_older_proposals_do_not_overwrite_newer_ones(proposed):
    text = proposed(LINE)
    Text.objects.update(generation=2)
    propose(text, "{fwl>új .9} meg vagyon az")
    Text.objects.update(generation=1)
    assert forms(propose(text, LINE))[0] == "új"


def test_cutting_a_unit_leaves_the_rest_undecided(proposed, editor):
    text = proposed(LINE)
    decide(text, editor, 1, "megvagyon", stop=3)
    decide(text, editor, 2, "vagyonaz", stop=4)
    states = text.readings.order_by("start").values_list("form", "state")
    assert list(states) == [("föl", 0), ("meg", 0), ("vagyonaz", State.OVERRIDDEN)]


def test_a_retry_is_harmless(proposed, editor):
    text = proposed(LINE)
    command = Decide(uuid.uuid4(), [choice(text, 0, "fül")])
    first = actions.perform(command, text, editor)
    decide(text, editor, 0, "föl")
    assert actions.perform(command, text, editor) == first
    assert (Decision.objects.count(), forms(text)[0]) == (2, "föl")


def test_an_unseen_decision_is_a_conflict_unless_it_agrees(proposed, editor, admin):
    text = proposed(LINE)
    agreeing, differing, other = (
        choice(text, 0, "fül"),
        choice(text, 0, "föl"),
        choice(text, 3, "a"),
    )
    decide(text, admin, 0, "fül")
    assert not actions.perform(Decide(uuid.uuid4(), [agreeing]), text, editor).conflicts
    [conflict] = actions.perform(Decide(uuid.uuid4(), [differing, other]), text, editor).conflicts
    assert (conflict.their_author, conflict.their_form) == ("anna", "fül")
    assert forms(text) == ["fül", "megvagyon", "a"]


def test_the_database_allows_one_current_decision_for_a_token(proposed, editor):
    decide(proposed(LINE), editor, 0, "fül")
    held = CurrentDecision.objects.get()
    with pytest.raises(IntegrityError):
        CurrentDecision.objects.create(token=held.token, decision=held.decision, back=0)


def test_typed_forms_are_composed_and_trimmed(proposed, editor):
    text = proposed(LINE)
    decide(text, editor, 0, " fu\u0308l\n")
    assert forms(text)[0] == "fül"


def test_overlaps_other_projects_and_approved_texts_are_refused(proposed, editor):
    text, foreign = proposed(LINE), proposed_text(Project.objects.create(name="Más"), LINE)
    overlap = [choice(text, 0, "a", stop=2), choice(text, 1, "b")]
    for choices in (overlap, [choice(foreign, 0, "a")]):
        with pytest.raises(Refused):
            perform(text, editor, Decide, choices=choices)
    Text.objects.update(stage=Text.Stage.APPROVED)
    with pytest.raises(Refused, match="approved"):
        decide(text, editor, 0, "fül")
    assert not Decision.objects.exists()


def test_a_threshold_takes_only_what_was_previewed(proposed, editor):
    text = proposed("{a>á .95} {b>b .5} {c>c .5}")
    previewed = text.revision
    propose(text, "{a>á .95} {b>bé .99} {c>c .5}")
    perform(text, editor, Accept, threshold=0.9, revision=previewed)
    assert list(text.readings.filter(state=State.ACCEPTED).values_list("form", flat=True)) == ["á"]
    assert (text.accepted, text.checked) == (1, 0)
