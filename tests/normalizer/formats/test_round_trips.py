"""Transcription and decisions survive export and import, and no proposal becomes a decision."""

from dataclasses import replace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from normalizer.formats import files
from normalizer.formats.document import Decision, Details, Document, State
from normalizer.formats.transcript import gap_of
from normalizer.tokens import Kind
from normalizer.units import Candidate, Unit

WORDS = ["meg", "vagyon", "veſdel", "oͤroͤk", "a'", "⁊c", "n̄", "Iſten", "λόγος", "12", "&", "m[e]g"]
BROKEN = ["ſe-\ntét", "vi\u00ad\nlag", "vi¬\n[7v]\nlag", "fe=\n[A2r] hér", "az\u00ad [8] on"]
SIGNS = ['"', "=", "<", ",", ".", "-", "'", ";", "|", "\\", "+", "@"]
FORMS = ["világ", "vesd el", "", "=1+1", '"', "<b>&amp;", "'=", "--", "[az] Úr,", "a;b", "007"]

seeded = settings(
    max_examples=60, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
)


@st.composite
def editions(draw):
    """A document with decisions, and the units that agree with it."""
    piece = st.sampled_from(WORDS * 2 + BROKEN + SIGNS + ["[113v] vala", "[2]\nEs"])
    gaps = st.sampled_from([" ", " ", " ", "\n", "\n\n", ", ", "/"])
    text = "".join(gap + word for gap, word in draw(st.lists(st.tuples(gaps, piece), max_size=14)))
    document = Document.from_text("Az" + text.replace("/[", " ["))
    tokens, units, decisions, start = document.tokens, [], [], 0
    while start < len(tokens):
        is_mark = tokens[start].kind is Kind.PAGE_MARK
        stop = start + 1 if is_mark else min(start + draw(st.integers(1, 4)), len(tokens))
        while stop - start > 1 and tokens[stop - 1].kind is Kind.PAGE_MARK:
            stop -= 1
        form = tokens[start].text if is_mark else draw(st.sampled_from(FORMS))
        state = State.PROPOSED if is_mark else draw(st.sampled_from([*State, State.PROPOSED]))
        if state is not State.PROPOSED:
            editor = "Gépi <Anna>" if state in (State.CONFIRMED, State.OVERRIDDEN) else ""
            marks = draw(st.sampled_from([0, 0, 1, 10]))
            decisions.append(Decision(start, stop, form, state, marks, editor))
        units.append(Unit(start, stop, (Candidate(form, 0.5, start, stop),), not is_mark))
        start = stop
    details = Details("Próba <&>", printer="Heltai", year=1565)
    return replace(document, decisions=decisions, details=details), units


def expected(document):
    return [
        d if d.state is State.ACCEPTED else d._replace(state=State.IMPORTED)
        for d in document.decisions
    ]


def layout(document):
    return [(token.text, token.kind, gap_of(token.before)) for token in document.tokens]


@pytest.mark.parametrize("format", ["tei", "tsv", "xlsx"])
@seeded
@given(editions())
def test_everything_comes_back(format, edition):
    document, units = edition
    back = files.read(files.write(format, document, units), f"a{files.FORMATS[format].suffix}")
    assert layout(back) == layout(document)
    assert back.decisions == expected(document)


@seeded
@given(editions())
def test_cora_keeps_all_but_the_gaps_around_page_marks(assert_valid, edition):
    document, units = edition
    written = files.write("cora", document, units)
    assert_valid("cora", written)
    back = files.read(written)
    assert len(back.tokens) == len(document.tokens)
    marks = {at for at, token in enumerate(document.tokens) if token.kind is Kind.PAGE_MARK}
    for at, (read, wanted) in enumerate(zip(layout(back), layout(document), strict=True)):
        assert read == wanted or (read[:2] == wanted[:2] and {at, at - 1} & marks)
    assert (back.decisions, back.details) == (expected(document), document.details)


@seeded
@given(editions(), st.data())
def test_an_exported_tei_takes_other_decisions_and_stays_valid(assert_valid, edition, data):
    document, units = edition
    first = files.write("tei", document, units)
    assert_valid("tei", first)
    back = files.read(first)
    assert back.details == document.details
    decisions, units = [], []
    for start in range(0, len(back.tokens), 2):
        stop = min(start + 2, len(back.tokens))
        if any(token.kind is Kind.PAGE_MARK for token in back.tokens[start:stop]):
            alone = range(start, stop)
            units += [Unit(at, at + 1, (Candidate("x", 0.5, at, at + 1),)) for at in alone]
            continue
        units.append(Unit(start, stop, (Candidate("új", 0.5, start, stop),)))
        if data.draw(st.booleans()):
            decisions.append(Decision(start, stop, "új", State.CONFIRMED, 0, "Béla"))
    changed = replace(back, decisions=decisions)
    second = files.write("tei", changed, units)
    assert_valid("tei", second)
    again = files.read(second)
    assert (layout(again), again.decisions) == (layout(document), expected(changed))
