import json

import pytest

from normalizer.api import normalize_text
from normalizer.knowledge import Knowledge, Layer, Rule, RuleKind


def taught(*units, times=1):
    return Layer.count([[unit] for unit in units] * times)


# No print writes q for ö.
HABIT = [("kqnyv", "könyv"), ("qrqm", "öröm"), ("fqld", "föld"), ("kqzep", "közép")]


def test_corrections_change_other_words_with_the_same_habit(offered):
    assert offered("tqk")[0] != "tök"
    assert offered("tqk", Knowledge(text=taught(*HABIT)))[0] == "tök"


def test_a_correction_counts_most_in_its_own_text(read):
    def p(**layers):
        candidates = read("var", Knowledge(**layers), top=10)[0].candidates
        return sum(each.p for each in candidates if each.text == "varr")

    layer = taught(("var", "varr"))
    assert p(text=layer) > p(printer=layer) > p(project=layer) > p()


def test_one_slip_does_little_harm(model):
    text = "az ember az hazban vala"
    slip = Knowledge(text=taught(("ember", "embor")))
    assert normalize_text(text, model, slip) == normalize_text(text, model)


def test_corrections_reach_the_boundaries(read):
    text = "az malom kerek forog"
    joined = Knowledge(text=taught(("malom kerek", "malomkerék"), times=3))
    apart = Knowledge(text=Layer.count([[("malom", "malom"), ("kerek", "kerék")]] * 3))
    assert (len(read(text, joined)), len(read(text, apart))) == (3, 4)


def test_an_added_correspondence_is_used(offered):
    assert offered("keqer")[0] != "kenyér"
    assert offered("keqer", Knowledge(rules=[Rule(RuleKind.ADD, "q", "ny")]))[0] == "kenyér"


def test_rules_bind_remembered_forms_too(offered):
    memory = taught(("ewrewk", "örök"), times=20)
    forbidden = offered("ewrewk", Knowledge(memory, rules=[Rule(RuleKind.FORBID, "ew", "ö")]))
    fixed = offered("ewrewk", Knowledge(memory, rules=[Rule(RuleKind.FIX, "ew", "ü")]))
    assert not any("ö" in form for form in forbidden)
    assert fixed[0] == "ürük"
    assert all(form.count("ü") == 2 for form in fixed)


def test_a_listed_word_is_accepted(offered):
    assert offered("czoͤbroͤnte")[0] != "csőbrönté"
    assert offered("czoͤbroͤnte", Knowledge(words=["csőbrönté"]))[0] == "csőbrönté"


@pytest.mark.parametrize("forms", [("keresztény", "keresztyén"), ("keresztyén", "keresztény")])
def test_a_preferred_form_is_written_with_its_endings(model, forms):
    said = normalize_text("kereſztyen kereſztenyek", model, Knowledge(preferred=dict([forms])))
    assert said == f"{forms[1]} {forms[1]}ek"


def test_knowledge_survives_json():
    knowledge = Knowledge(
        Layer.count([HABIT]),
        project=taught(("meg vagyon", "megvagyon")),
        rules=(Rule(RuleKind.FIX, "ew", "ö"),),
        words=("kediglen",),
        preferred={"fel": "föl"},
    )
    assert Knowledge.from_json(json.loads(json.dumps(knowledge.to_json()))) == knowledge
