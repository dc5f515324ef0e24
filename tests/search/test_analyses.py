import re
from functools import partial

import pytest

from antikva.projects.models import Project
from antikva.search.models import Analysis
from tests.building import decide, proposed_text, undo
from tests.search import analyser
from tests.search.analyser import tagged

TEXT = '[1r]\n{meg vagyon>megvagyon .9}, " {veſdel>vesd el .9} # az\n{hazba>házban .9} ".'
HAZBA = 8


@pytest.fixture
def text(proposed):
    return proposed(TEXT)


@pytest.fixture
def send(admin_client, project):
    return partial(analyser.send, admin_client, project)


@pytest.fixture
def panel(admin_client, text):
    def panel(position):
        token = text.tokens.get(position=position).pk
        page = admin_client.get(f"/texts/{text.pk}/unit/", {"token": token}).text
        found = re.search(r'id="analyses">(.*?)</div>', page, re.DOTALL)
        return " ".join(re.sub("<.*?>", "", found[1]).split()) if found else ""

    return panel


@pytest.mark.parametrize("format", ["conllu", "emtsv"])
def test_the_round_trip(text, send, hits, rows, panel, format):
    assert "analyses for 5 words" in send(tagged(text, format))
    assert panel(1) == "megvagyon: megvan VERB [/V][Prs.NDef.3Sg] Mood=Ind, Person=3"
    assert re.findall(r"\w+: \w+", panel(5)) == ["vesd: vet", "el: el"]
    assert hits("pos:verb") == hits("szófaj:V") == ["meg vagyon", "veſdel"]
    assert hits("pos:VERB+feat:Mood=Imp pos:ADV") == ["veſdel"]
    assert hits("az lemma:ház") == hits("az feat:Ine") == ["az hazba"]
    lemmas = [row["Word form"] for row in rows("frequencies/", layer="lemma")]
    assert lemmas == ["az", "el", "ház", "megvan", "vet"]


def test_an_analysis_is_stale_while_its_word_reads_otherwise(
    text, send, hits, panel, editor, admin_client, path
):
    send(tagged(text, "conllu"))
    action = decide(text, editor, HAZBA, "házba")
    assert "stale" in panel(HAZBA)
    assert hits("lemma:ház") == []
    assert admin_client.get(path + "analyses/").context["rows"] == [(text, 5, 4, 1)]
    undo(text, editor, action)
    assert "stale" not in panel(HAZBA)
    assert hits("lemma:ház") == ["hazba"]


def test_a_join_makes_both_analyses_stale(text, send, hits, panel, editor):
    send(tagged(text, "conllu"))
    decide(text, editor, HAZBA - 1, "azházban", stop=HAZBA + 1)
    assert panel(HAZBA - 1).count("stale") == 2
    assert hits("lemma:az|ház") == []


def test_a_new_import_takes_the_old_ones_place(text, send, hits):
    send(tagged(text, "conllu"))
    assert hits("lemma:ház") == ["hazba"]
    send(tagged(text, "emtsv").replace("\tház\t", "\thaza\t"))
    assert (hits("lemma:ház"), hits("lemma:haza"), Analysis.objects.count()) == ([], ["hazba"], 5)


def test_a_file_that_differs_is_refused_with_the_first_place(text, send, hits, panel, editor):
    file = tagged(text, "emtsv")
    lines = file.splitlines()
    assert "ends, but “Próba” goes on with “vesd” (1r:1)" in send("\n".join(lines[:4]))
    assert "“Próba” has ended" in send(file + lines[1])
    decide(text, editor, HAZBA, "házba")
    assert "Line 9 has “házban” where “Próba” has “házba” (1r:2)" in send(file)
    assert not Analysis.objects.exists()
    send(file, changed="on")
    assert "stale" in panel(HAZBA)
    assert (hits("lemma:vet"), hits("lemma:ház")) == (["veſdel"], [])


def test_a_file_with_no_ids_needs_its_text_chosen(text, send, hits):
    file = re.sub(r"Orig=.*", "_", tagged(text, "conllu"))
    assert "Choose the text" in send(file)
    send(file, text=text.pk)
    assert hits("lemma:vet") == ["veſdel"]


def test_a_word_that_the_analyser_cut_up_stays_one(proposed, send):
    text = proposed("megvan")
    lines = ["1-2 megvan _ _", "1 meg meg ADV", "2 van van VERB"]
    send("\n".join("\t".join(line.split() + ["_"] * 6) for line in lines), text=text.pk)
    assert Analysis.objects.values_list("lemma", "pos").get() == ("meg+van", "ADV+VERB")


def test_another_projects_text_cannot_be_reached(send):
    foreign = proposed_text(Project.objects.create(name="Más"), TEXT)
    assert "Choose the text" in send(tagged(foreign, "conllu"))
    assert not Analysis.objects.exists()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("az vr monda", "neither CoNLL-U"),
        ("form\twsafter\naz\t_", "no analyses"),
        ("form\tlemma\tupostag\naz\taz\tDET\nvr", "Line 3 has 1 columns instead of 3"),
        ("1\taz\taz" + "\t_" * 7 + "\nvr", "Line 2 should start"),
    ],
)
def test_what_is_no_analysis_is_refused(text, send, content, message):
    assert message in send(content, text=text.pk)
