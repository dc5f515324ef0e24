import unicodedata

import pytest

from normalizer.adaptation import Adaptation, adapt
from normalizer.api import normalize_text
from normalizer.chunks import chunks
from normalizer.engine import Normalizer
from normalizer.evaluation import evaluate
from normalizer.formats import pairs
from normalizer.tokens import tokenize


@pytest.fixture
def dev(shared):
    return lambda name: pairs.read((shared / f"data/prints/dev/{name}.tsv").read_bytes())


@pytest.mark.parametrize(
    ("printed", "modern"),
    [
        ("Vylag uilaga", "Világ világa"),
        ("a' hoſſzu vtat el vegezte", "a hosszú utat elvégezte"),
        ("veſdel a' koͤuet", "vesd el a követ"),
        ("a' halaſz kediglen otthon vala", "a halász kediglen otthon vala"),
        ("KEZDEtbe az iſten", "Kezdetbe az Isten"),
        ("ez a' Világoſság. Világoſság ez", "ez a világosság. Világosság ez"),
        ("az 432 [113v] XLVII λόγος xxiij.", "az 432 [113v] XLVII λόγος xxiij."),
    ],
)
def test_respells(model, printed, modern):
    assert normalize_text(printed, model) == modern


def test_offers_the_papers_examples(read, offered):
    seen, brethren = ([c.text for c in unit.candidates] for unit in read("Latiatuc feleym"))
    assert "Látjátok" in seen
    assert "feleim" in brethren
    assert {"föl", "fül"} <= set(offered("fwl"))


def test_neighbours_decide(model):
    assert normalize_text("kely fwl es iary", model) == "kelj föl és járj"
    assert normalize_text("sem fwl nem hallotta", model) == "sem fül nem hallotta"


@pytest.mark.parametrize("name", ["feſtus", "agrippa", "Hoffhalter", "Melius", "Ptolomeus"])
def test_a_rare_name_is_only_respelt(offered, name):
    best = offered(name)[0]
    assert (best[0], best[-1] in (name[-1], "z")) == (name[0].lower(), True)
    assert abs(len(best) - len(name)) <= 2


@pytest.mark.parametrize("end", ["-\n", "=\n", "¬\n", "\n", "-\n[12v]\n", "\n[12v]\n", "-\r\n"])
def test_joins_a_word_broken_at_a_lines_end(read, end):
    text = f"nagy vala az vilagoſ{end}ſag az hazban"
    [unit] = [unit for unit in read(text) if unit.stop - unit.start > 1]
    assert unit.candidates[0].text == "világosság"
    assert [part.start for part in unit.parts] == list(range(unit.start, unit.stop))


def test_a_broken_word_takes_its_comma_up(model):
    assert normalize_text("nagy vilagoſ-\nſag, es", model) == "nagy világosság,\nés"
    assert normalize_text("nagy vilagoſ-\n[2r]\nſag.", model) == "nagy világosság.\n[2r]\n"


def test_the_other_boundary_is_a_candidate(read):
    [unit] = read("meg halla")
    assert unit.candidates[0].text == "meghallá"
    assert any(each.text.startswith("meg ") for each in unit.candidates)
    assert len(read("meg halla", boundaries=[1])) == len(read("meg halla", joins=False)) == 2


def test_letter_shapes_and_unicode_forms_do_not_matter(model):
    close = "Aʒ oͤreg kiraly ſʒereti vala aʒ oͤ́ ſʒép goͤroͤg koͤnyueit"
    plain = "Az öreg kiraly szereti vala az ö́ szép görög könyueit"
    texts = close, plain, unicodedata.normalize("NFD", plain)
    assert len({normalize_text(text, model) for text in texts}) == 1


def test_explains_a_candidate(model):
    explanation = Normalizer(model).explain("Vylag", "Világ")
    assert "".join(step.original for step in explanation.steps) == "vylag"
    assert "".join(step.modern for step in explanation.steps) == "világ"
    assert all(0 < step.p <= 1 for step in explanation.steps)
    assert explanation.p_source > Normalizer(model).explain("Vylag", "vylag").p_source


def test_a_huge_word_passes_through(model):
    assert normalize_text(f"{'ſa' * 5000} vylag", model) == f"{'ſa' * 5000} világ"


def test_a_known_print_is_read_well(model, dev):
    assert evaluate(model, dev("pesti-1536")).error_rate < 7.5


def test_works_out_a_habit_that_no_print_has(model, dev):
    odd = [(original.replace("l", "x"), modern) for original, modern in dev("kaldi-1626")[:120]]
    assert evaluate(model, odd).error_rate < 9


def test_chunks_agree_with_a_single_run(model, dev):
    tokens = tokenize("\n".join(original for original, _ in dev("heltai-1565")))
    adaptation = adapt(model, tokens)
    whole = Normalizer(model, adaptation).normalize(tokens)
    stored = Adaptation.from_bytes(adaptation.to_bytes())
    parts = [u for chunk in chunks(tokens) for u in Normalizer(model, stored).units(tokens[chunk])]
    assert len(chunks(tokens)) > 1
    assert [[c[:2] for c in u.candidates] for u in parts] == [
        [c[:2] for c in u.candidates] for u in whole
    ]
