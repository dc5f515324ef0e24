import subprocess
import sys
import unicodedata

from antikva.exchange import exports
from antikva.jobs import runner
from antikva.jobs.models import Job, Kind
from antikva.texts import tokens, uploads
from antikva.texts.models import Text
from normalizer.api import normalize_text
from tests.building import decide, forms, run_jobs

VERSE = "Es az vylag uilaga, kit meg\nláttac az emberec: örök élet és erős hit.\n"


def test_files_as_people_save_them_give_the_same_result(upload):
    saved = [VERSE.encode(name) for name in ("utf-8", "utf-8-sig", "utf-16", "cp1250")]
    saved += [VERSE.replace("\n", "\r\n").encode(), unicodedata.normalize("NFD", VERSE).encode()]
    assert {exports.write(upload(data), "text").decode() for data in saved} == {
        normalize_text(VERSE)
    }


def test_the_file_and_every_code_point_are_kept(upload):
    content = "  [113v]\r\n\r\noͤ\tſe-\n[114r] tét  n̄ λόγος\u00a0⁊c. \\N 😀\n\n"
    text = upload(content)
    assert tokens.document(text).text == content == bytes(text.files.get().data).decode()
    assert text.tokens.values_list("page", "page_line").get(transcription="tét") == ("114r", 1)
    assert exports.write(text, "text").decode() == normalize_text(content)


def test_a_huge_word_and_a_text_without_line_breaks_go_through(upload, admin, admin_client):
    text = upload("abcdefghij" * 1000 + " az vr" * 2000)
    decide(text, admin, 0, forms(text)[0])
    assert text.is_ready
    assert admin_client.get(f"/texts/{text.pk}/").status_code == 200


def test_a_text_normalized_in_chunks_equals_the_command_lines_result(upload, shared):
    source = shared / "data/prints/dev-pages/karoli-1590.txt"
    text = upload(source.read_bytes())
    command = [sys.executable, "-m", "antikva", "normalize", source]
    assert text.jobs.filter(kind=Kind.RANK).count() > 1
    assert exports.write(text, "text").decode() == subprocess.check_output(command).decode()


def test_jobs_that_run_twice_change_nothing(upload):
    text = upload(VERSE)
    before = forms(text), text.tokens.count(), text.units
    text.jobs.update(state=Job.State.WAITING)
    run_jobs()
    text.refresh_from_db()
    assert (forms(text), text.tokens.count(), text.units) == before


def test_a_failure_is_shown_and_can_be_retried(admin_client, admin, project, monkeypatch):
    uploads.add_text(project, b"az", by=admin, title="a")
    with monkeypatch.context() as patch:
        patch.setattr(tokens, "store", lambda *_: 1 / 0)
        runner.run_due()
    assert "ZeroDivisionError" in admin_client.get(f"/projects/{project.pk}/").text
    admin_client.post(f"/texts/{Text.objects.get().pk}/retry/")
    run_jobs()
    assert Text.objects.ready().exists()


def test_an_admin_edits_and_deletes_a_text(admin_client, proposed):
    text = proposed("az")
    admin_client.post(
        f"/texts/{text.pk}/details/", {"title": "Új", "printer": "Huszár", "year": 1558}
    )
    changed = Text.objects.values_list("title", "print__printer__name", "print__year").get()
    assert changed == ("Új", "Huszár", 1558)
    admin_client.post(f"/texts/{text.pk}/delete/")
    assert admin_client.get(f"/texts/{text.pk}/").status_code == 404
    assert text.tokens.exists()
