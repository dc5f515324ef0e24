import subprocess
import sys
import unicodedata

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from antikva.jobs import runner
from antikva.jobs.models import Job, Kind
from antikva.texts import export, tokens
from antikva.texts.models import Print, Text
from normalizer.api import normalize_text
from normalizer.formats import plain
from tests.building import decide, forms, run_jobs

VERSE = "Es az vylag uilaga, kit meg\nláttac az emberec: örök élet és erős hit.\n"


def post(client, project, *files, **fields):
    sent = [SimpleUploadedFile(name, data) for name, data in files]
    return client.post(f"/projects/{project.pk}/upload/", {"files": sent, **fields}, follow=True)


def test_several_files_and_a_pasted_text_are_normalized(admin_client, project):
    files = ("Első.txt", b"Vylag uilaga"), ("Második.txt", VERSE.encode())
    page = post(admin_client, project, *files, pasted="az vr", printer="Heltai", year=1565)
    assert "Normalizing…" in page.text
    run_jobs()
    texts = Text.objects.ready().order_by("pk")
    assert [text.title for text in texts] == ["Első", "Második", "az vr"]
    assert {(str(text.print.printer), text.print.year) for text in texts} == {("Heltai", 1565)}
    assert admin_client.get(f"/texts/{texts[0].pk}/download/").text == "Világ világa"


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "no text in it"),
        ("\ufeff \u200b\r\n".encode(), "no text in it"),
        (b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", "not a plain text file"),
        (b"a" * (plain.MAX_BYTES + 1), "larger than the limit"),
    ],
    ids=["empty", "blank", "binary", "oversized"],
)
def test_a_bad_file_gets_one_message_and_stores_nothing(admin_client, project, data, message):
    assert post(admin_client, project, ("rossz.txt", data)).text.count(message) == 1
    assert not (Text.objects.exists() or Print.objects.exists() or Job.objects.exists())


def test_a_bad_file_does_not_stop_the_rest_and_is_explained_in_hungarian(admin_client, project):
    admin_client.cookies["antikva_language"] = "hu"
    page = post(admin_client, project, ("üres.txt", b""), ("jó.txt", b"az"))
    assert "üres.txt: A fájlban nincs szöveg." in page.text
    assert Text.objects.get().title == "jó"


def test_files_as_people_save_them_give_the_same_result(upload):
    saved = [VERSE.encode(name) for name in ("utf-8", "utf-8-sig", "utf-16", "cp1250")]
    saved += [VERSE.replace("\n", "\r\n").encode(), unicodedata.normalize("NFD", VERSE).encode()]
    assert {export.normalized_text(upload(data)) for data in saved} == {normalize_text(VERSE)}


def test_the_file_and_every_code_point_are_kept(upload):
    content = "  [113v]\r\n\r\noͤ\tſe-\n[114r] tét  n̄ λόγος\u00a0⁊c. \\N 😀\n\n"
    text = upload(content)
    assert tokens.document(text).text == content == bytes(text.files.get().data).decode()
    assert text.tokens.values_list("page", "page_line").get(transcription="tét") == ("114r", 1)
    assert export.normalized_text(text) == normalize_text(content)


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
    assert export.normalized_text(text) == subprocess.check_output(command).decode()


def test_jobs_that_run_twice_change_nothing(upload):
    text = upload(VERSE)
    before = forms(text), text.tokens.count(), text.units
    text.jobs.update(state=Job.State.WAITING)
    run_jobs()
    text.refresh_from_db()
    assert (forms(text), text.tokens.count(), text.units) == before


def test_a_failure_is_shown_with_the_text_and_can_be_retried(admin_client, project, monkeypatch):
    post(admin_client, project, ("a.txt", b"az"))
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
