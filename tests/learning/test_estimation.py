from antikva.learning import engines, estimation
from antikva.proofreading.commands import Accept
from antikva.texts.models import Mark
from tests.building import decide, forms, perform, run_jobs, undo


def test_only_spelling_that_a_person_checked_is_learnt(proposed, admin):
    text = proposed("{ewrewk>örök .8} {meg vagyon>megvagyon .8} et {dns>dominus .5} az vala")
    decide(text, admin, 0, "örök,")
    decide(text, admin, 1, "megvagyon", stop=3)
    decide(text, admin, 3, "et", marks=Mark.FOREIGN.value)
    decide(text, admin, 4, "dominus", marks=Mark.EXPANDED.value)
    undo(text, admin, decide(text, admin, 5, "az"))
    perform(text, admin, Accept, threshold=0.99, revision=text.revision)
    assert estimation.runs(text) == [[("ewrewk", "örök"), ("meg vagyon", "megvagyon")]]


def test_reestimating_reranks_but_never_changes_a_decision(upload, project, admin):
    text = upload("Es monda az vr az oͤ ſzolgáinac")
    decide(text, admin, 1, "képtelenség")
    version = estimation.reestimate(project)
    run_jobs()
    assert forms(text)[1] == "képtelenség"
    assert set(text.tokens.values_list("proposal__model_version", flat=True)) == {version.number}


def test_a_correction_counts_in_its_text_its_printer_or_the_project(upload, project, admin):
    own, sibling, other = (upload("az vr", printer=name) for name in ("Heltai", "heltai", "Vietor"))
    decide(own, admin, 1, "úr")
    version = estimation.reestimate(project).number
    for text, layer in ((own, "text"), (sibling, "printer"), (other, "project")):
        known = engines.knowledge(text, version)
        assert [name for name in ("text", "printer", "project") if getattr(known, name).units] == [
            layer
        ]
