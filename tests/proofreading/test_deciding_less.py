import pytest

from antikva.proofreading import concordance, lists, readings, threshold
from antikva.proofreading.commands import Accept, Decide
from antikva.texts.models import Mark, Text
from tests.building import choice, decide, forms, perform, run_jobs, undo

OPEN, CLEAR = "{fwl>föl .6 .6|fül .4 .4}", "{fwl>föl .98 .6|fül .02 .4}"


def test_a_decision_turns_other_occurrences_unless_their_context_objects(proposed, editor):
    text = proposed(f"{OPEN} {OPEN} {CLEAR} {{Fwl>Föl .6|Fül .4}}")
    action = decide(text, editor, 0, "fül,")
    assert forms(text) == ["fül,", "fül", "föl", "Fül"]
    undo(text, editor, action)
    assert forms(text) == ["föl", "föl", "föl", "Föl"]


def test_a_typed_form_is_offered_elsewhere_but_an_emendation_is_not(proposed, editor):
    text = proposed(f"{OPEN} {OPEN}")
    decide(text, editor, 0, "fél", marks=Mark.EMENDED.value)
    assert forms(text)[1] == "föl"
    decide(text, editor, 0, "fél")
    assert forms(text)[1] == "fél"


def test_a_job_takes_a_decision_to_occurrences_too_many_for_the_request(proposed, editor):
    text = proposed(f"{OPEN}\n" * (readings.AT_ONCE + 50))
    decide(text, editor, 0, "fül")
    assert forms(text)[1] == "fül" != forms(text)[-1]
    run_jobs()
    assert set(forms(text)) == {"fül"}


def test_the_concordance_ticks_neither_disagreeing_nor_decided_places(proposed, editor):
    text, other = proposed(f"{OPEN} {{Fwl>Föl .6|Fül .4}} {CLEAR} {OPEN}"), proposed(OPEN)
    decide(text, editor, 3, "föl")
    found = concordance.occurrences(Text.objects.all(), text.readings.get(start=0), "fül")
    ticked = [(hit.text, hit.unit.start, hit.form) for hit in found.shown if hit.ticked]
    assert ticked == [(text, 0, "fül"), (text, 1, "Fül"), (other, 0, "fül")]
    assert [(hit.unit.start, hit.author) for hit in found.shown[:2]] == [(2, ""), (3, "bela")]


def test_the_work_list_is_ordered_by_expected_errors(proposed):
    rows = lists.work(proposed("{a>a .5} {b>b .8} {b>b .8} {B>b .8} c"))
    assert [(row.first.original, row.occurrences) for row in rows] == [("b", 3), ("a", 1), ("c", 1)]
    assert rows[0].expected_errors == pytest.approx(0.6, abs=0.001)


def test_capitals_and_punctuation_are_no_inconsistency(proposed, editor):
    text = proposed("es Es fwl fwl fwl")
    for start, form in enumerate(["és,", "És", "föl", "fül", "fül"]):
        decide(text, editor, start, form)
    [found] = lists.inconsistencies(Text.objects.all())
    assert (found.first.original, found.forms) == ("fwl", [("fül", 2), ("föl", 1)])


def test_a_threshold_is_previewed_and_then_measured_on_a_sample(proposed, editor):
    text = proposed("{a>a .96} " * 10 + OPEN)
    assert threshold.preview(text)[-1] == (0.9, 10, pytest.approx(0.4, abs=0.002))
    perform(text, editor, Accept, threshold=0.9, revision=text.revision)
    checked = [hit.choice for hit in threshold.sample(text)]
    perform(text, editor, Decide, choices=[choice(text, 0, "á"), *checked[1:]], method="sample")
    assert threshold.measurement(text) == pytest.approx((10, 1, 10, 1.8, 40.4), abs=0.05)


def test_words_are_found_in_either_layer_whatever_their_shape(proposed):
    text = proposed("{Iſten>Isten .9} {OͤRoͤc>örök .9} iſtennec 100%")
    assert [hit.unit.start for hit in lists.find(text, "isten")[0]] == [0, 2]
    assert [hit.unit.start for hit in lists.find(text, "ÖRÖK")[0]] == [1]
    assert [hit.unit.original for hit in lists.find(text, "%")[0]] == ["%"]
