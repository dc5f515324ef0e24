from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from antikva.proofreading import reversals, units
from antikva.proofreading.commands import Accept, Comment, Correct, Decide, Redo
from antikva.proofreading.models import Decision
from tests.building import choice, decide, forms, perform, undo

LINE = "{fwl>föl .6|fül .3} {meg vagyon>megvagyon .8} az {fwl>föl .6|fül .3}, vala"


def state(text):
    text.refresh_from_db()
    rows = text.readings.order_by("start").values_list("start", "stop", "form", "state", "p")
    return list(rows), text.covered, text.units, text.checked, text.accepted


SPANS = st.tuples(st.integers(0, 6), st.integers(1, 3), st.sampled_from(["fül", "a b", "", None]))


@settings(max_examples=25, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.lists(st.one_of(SPANS, st.just("accept")), min_size=1, max_size=5))
def test_any_work_can_be_undone_and_redone_step_by_step(proposed, editor, steps):
    text = proposed(LINE)
    states, done = [state(text)], []
    for step in steps:
        if step == "accept":
            done.append(perform(text, editor, Accept, threshold=0.7, revision=text.revision))
        else:
            done.append(decide(text, editor, step[0], step[2], stop=min(step[0] + step[1], 7)))
        states.append(state(text))
        derived = [(u.start, u.stop, u.form, u.state, u.p) for u in units.load(text.pk, range(7))]
        assert states[-1][:2] == (derived, 7)
    written = Decision.objects.filter(text=text).count()
    for action, before in zip(done[::-1], states[-2::-1], strict=True):
        undo(text, editor, action)
        assert state(text) == before
    for action, after in zip(done, states[1:], strict=True):
        perform(text, editor, Redo, target=action)
        assert state(text) == after
    assert Decision.objects.filter(text=text).count() == written


def test_undo_leaves_what_someone_else_has_changed_since(proposed, editor, admin):
    text = proposed("egy kettő")
    both = perform(text, editor, Decide, choices=[choice(text, 0, "1"), choice(text, 1, "2")])
    decide(text, admin, 1, "két")
    undo(text, editor, both)
    assert forms(text) == ["egy", "két"]
    perform(text, editor, Redo, target=both)
    assert forms(text) == ["1", "két"]


def test_nobody_undoes_another_persons_action(proposed, editor, admin):
    text = proposed("egy")
    undo(text, editor, decide(text, admin, 0, "1"))
    assert forms(text) == ["1"]


def test_the_stacks_are_rebuilt_from_the_actions(proposed, editor):
    text = proposed("egy kettő")
    first, second = decide(text, editor, 0, "1"), decide(text, editor, 1, "2")
    undo(text, editor, second)
    assert reversals.stacks(text, editor) == {"undo": [str(first)], "redo": [str(second)]}


def test_a_correction_keeps_the_decision_and_the_earlier_reading(proposed, editor):
    text = proposed(LINE)
    token = text.tokens.get(position=1)
    decide(text, editor, 1, "megvagyon", stop=3)
    correction = perform(text, editor, Correct, token=token.pk, before="meg", after="még")
    assert text.readings.values_list("original", "form").get(start=1) == ("még vagyon", "megvagyon")
    assert token.revisions.get().before == "meg"
    undo(text, editor, correction)
    assert text.readings.get(start=1).original == "meg vagyon"


def test_a_thread_follows_replies_resolutions_and_their_undoing(proposed, editor):
    text = proposed(LINE)
    at = {"token": text.tokens.get(position=0).pk}
    thread = perform(text, editor, Comment, body="Fül?", **at)
    is_open = text.comments.filter(is_open=True).exists
    resolution = perform(text, editor, Comment, thread=thread, resolves=True, **at)
    assert not is_open()
    undo(text, editor, resolution)
    assert is_open()
    undo(text, editor, thread)
    assert not is_open()
