"""The index and the analyses, through all that can happen to a text."""

from datetime import timedelta

import pytest
from django.utils import timezone

from antikva.backups import archive, restoring
from antikva.jobs.models import Job
from antikva.projects.models import Project
from antikva.proofreading.commands import Correct
from antikva.search import shelf, tasks
from antikva.search.models import Alignment, Analysis, Term, TextIndex
from antikva.wastebasket import purging
from tests.building import decide, perform, propose, run_jobs, undo
from tests.exchange.conftest import Admin
from tests.search.analyser import send, tagged

TEXT = "[1r] az {fwl>föl .6|fül .3} {hazba>házban .9}"


def index():
    tasks.index_what_changed()
    Job.objects.update(run_after=timezone.now())
    run_jobs()


@pytest.fixture
def text(admin_client, project, proposed, hits):
    """Analysed, indexed and held in memory."""
    text = proposed(TEXT)
    send(admin_client, project, tagged(text, "conllu"))
    index()
    assert hits("föl lemma:ház") == ["fwl hazba"]
    return text


def test_a_job_stores_what_changed_and_then_rests(text, editor):
    decide(text, editor, 2, "fül")
    assert list(shelf.outdated()) == [text]
    index()
    assert text.index.revision == text.revision
    tasks.index_what_changed()
    assert not Job.objects.unfinished().exists()


def test_new_proposals(text, hits):
    propose(text, TEXT.replace("föl .6", "fél .6"))
    assert (hits("föl"), hits("fél")) == ([], ["fwl"])


def test_a_corrected_word_and_its_undo(text, hits, editor):
    token = text.tokens.get(position=2).pk
    action = perform(text, editor, Correct, token=token, before="fwl", after="fewl")
    assert hits("f*", layer="original") == ["fewl"]
    undo(text, editor, action)
    assert hits("f*", layer="original") == ["fwl"]


def test_a_transcription_that_is_uploaded_again(text, hits, rows, admin_client, project, editor):
    decide(text, editor, 3, "házban")
    anna = Admin(admin_client, project)
    anna.compare(text, "[1r] Monda néki [1v] az hazba")
    anna.replace(text)
    assert hits("fwl", layer="original") == []
    [row] = rows(q="lemma:ház")
    assert (row["Hit (transcription)"], row["Page"]) == ("hazba", "1v")
    assert not Analysis.objects.filter(word="föl").exists()


def test_the_wastebasket(text, hits, admin_client, project):
    admin_client.post(f"/texts/{text.pk}/delete/")
    assert hits("lemma:ház") == []
    admin_client.post(f"/projects/{project.pk}/bring-back/{text.pk}/")
    assert hits("lemma:ház") == ["hazba"]
    tables = Term, Alignment, TextIndex, Analysis
    assert all(model.objects.exists() for model in tables)
    Project.objects.update(deleted_at=timezone.now() - timedelta(days=31))
    purging.purge(seconds=60)
    assert not any(model.objects.exists() for model in tables)


def test_a_restore_under_a_running_server(
    transactional_db, backups, text, hits, editor, admin, admin_client, tmp_path
):
    archive.write(tmp_path / "before.zip")
    decide(text, editor, 2, "fül")
    assert hits("fül") == ["fwl"]
    restoring.restore(tmp_path / "before.zip", replace=True)
    admin_client.force_login(admin)
    # This takes the revision that the lost decision had.
    decide(text, editor, 1, "ama")
    assert (hits("fül"), hits("ama föl lemma:ház")) == ([], ["az fwl hazba"])
