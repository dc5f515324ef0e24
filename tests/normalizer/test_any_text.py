from hypothesis import given, settings
from hypothesis import strategies as st

from normalizer.adaptation import adapt
from normalizer.compiled import arrays
from normalizer.engine import Normalizer
from normalizer.knowledge import Knowledge, Layer
from normalizer.tokens import Kind, Token, one_a_line, tokenize

BITS = ["meg", "az", "ſʒ", "oͤ", "n̄", "a'", "İ", "ß", "ﬅ", "xii", "12", "[3v]", "[e]", "λ", "\0"]
GAPS = [" ", " ", "\n", "-\n", "=\n", "\n\n", "\r", "\u00ad", "\u200b", "\u2028", ". ", "-"]
texts = st.lists(st.sampled_from(BITS + GAPS) | st.text(max_size=4), max_size=30).map("".join)


def seeded(examples):
    return settings(max_examples=examples, derandomize=True, deadline=None, database=None)


def assert_covers(units, start, stop):
    assert [start, *(unit.stop for unit in units)] == [*(unit.start for unit in units), stop]


@seeded(300)
@given(texts)
def test_tokens_give_back_the_text(text):
    tokens = tokenize(text)
    written = "".join(token.before + token.text for token in tokens)
    assert text.startswith(written)
    assert not text[len(written) :].replace("\u200b", "").replace("\ufeff", "").strip()
    assert all(text.startswith(token.text, token.start) for token in tokens)


@seeded(40)
@given(texts, st.booleans())
def test_units_cover_every_token_the_same_way_each_time(model, text, joins):
    tokens = tokenize(text) if joins else one_a_line(text.split("\n"))
    units, again = (
        Normalizer(model, adapt(model, tokens, joins)).normalize(tokens, joins=joins) for _ in "12"
    )
    assert units == again
    assert_covers(units, 0, len(tokens))
    for unit in units:
        best = unit.candidates[0]
        assert best.text
        assert (best.start, best.stop) == (unit.start, unit.stop)
        assert all(0 <= each.p <= best.p <= 1 for each in unit.candidates)
        if unit.stop - unit.start > 1:
            assert_covers(unit.parts, unit.start, unit.stop)
            assert len(unit.parts) == unit.stop - unit.start


@seeded(25)
@given(st.lists(st.tuples(texts, texts), max_size=4))
def test_anything_can_be_taught_or_typed_as_a_token(model, run):
    knowledge = Knowledge(Layer.count([run]), words=[form for _, form in run], preferred=dict(run))
    tokens = [Token(original, Kind.WORD, " ", 0, 1) for original, _ in run]
    engine = Normalizer(model, knowledge=knowledge)
    assert_covers(engine.normalize(tokens), 0, len(tokens))
    assert all(engine.explain(*unit).p_source <= 1 for unit in run)


def test_the_number_of_threads_does_not_matter(model, shared, monkeypatch):
    tokens = tokenize((shared / "data/prints/dev-pages/pesti-1536.txt").read_text("utf-8")[:6000])

    def normalize(threads):
        monkeypatch.setattr(arrays, "THREADS", threads)
        return Normalizer(model, adapt(model, tokens)).normalize(tokens)

    assert normalize(1) == normalize(5)
