"""Editions, modern text, and models that leave a project or enter it."""

import io
import pickle
import zipfile

import pytest

from antikva import engine_commands
from antikva.exchange import exports
from antikva.learning import engines
from antikva.learning.models import Course, OwnModel
from antikva.projects.models import Project, Role
from antikva.texts import uploads
from normalizer import chunks
from tests.building import decide, forms, run_jobs

EDITION = "naq hoq eq\tnagy, hogy egy\nvaq úq\tvagy úgy\nheq\thegy\n".encode()
UNSEEN = "az nap raqog"


def zipped(files):
    written = io.BytesIO()
    with zipfile.ZipFile(written, "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return written.getvalue()


@pytest.fixture
def command_line(tmp_path):
    def normalize(content, *options):
        source, result = tmp_path / "print.txt", tmp_path / "result.txt"
        source.write_text(content, "utf-8")
        engine_commands.main(["normalize", str(source), "-o", str(result), *map(str, options)])
        return result.read_text("utf-8")

    return normalize


def as_it_reads(text):
    text.refresh_from_db()
    return exports.write(text, "text").decode()


def test_editions_and_modern_text_are_learnt_and_unlearnt(upload, project, admin_client, post):
    text = upload(f"{UNSEEN} es az heon", printer="Heltai")
    before = forms(text)
    post("material/", kind="pairs", printer="heltai", file=EDITION)
    post("material/", kind="modern", file="Ott héon állt.".encode("cp1250"))
    assert forms(text)[2::3] == ["ragyog", "héon"]
    for edition in project.editions.all():
        admin_client.post(f"/editions/{edition.pk}/delete/")
    run_jobs()
    assert forms(text) == before


@pytest.mark.parametrize(
    ("data", "cause"), [(b"vr\tur\nvr\tur\tx\nvr\tur", "Line 2"), (b"%PDF-1.7\0", "is a PDF")]
)
def test_a_malformed_edition_is_refused(project, post, data, cause):
    assert cause in post("material/", kind="pairs", file=data)
    assert not project.editions.exists() and not project.versions.exists()


def test_a_downloaded_model_gives_what_a_fresh_upload_gets(
    upload, project, admin, admin_client, post, command_line, tmp_path
):
    sample = f"{uploads.SAMPLE.read_text('utf-8')}\n{UNSEEN} es az heon\n"
    sibling = upload("monda az ewrewk", printer="Heltai")
    decide(sibling, admin, 0, "mondá")
    post("material/", kind="pairs", printer="Heltai", file=EDITION)
    scope = f"?scope=printer-{sibling.print.printer_id}"
    post(f"correspondences/add/{scope}", original="c", modern="k", kind="forbid")
    Course.objects.update(words=["héon"], preferred={"nap": "napocska"})
    fresh = as_it_reads(upload(sample, printer="Heltai"))

    archive = admin_client.get(f"/projects/{project.pk}/model/download/{scope}").content
    zipfile.ZipFile(io.BytesIO(archive)).extractall(tmp_path / "model")
    assert command_line(sample, "--model", tmp_path / "model") == fresh
    assert fresh.split()[-5:] == ["napocska", "ragyog", "és", "az", "héon"]

    other = Project.objects.create(name="Más")
    other.memberships.create(user=admin, role=Role.ADMIN)
    file = io.BytesIO(archive)
    file.name = "model.zip"
    admin_client.post(f"/projects/{other.pk}/model/own/", {"files": file})
    text = uploads.add_text(other, sample.encode(), by=admin, title="Próba")
    run_jobs()
    assert as_it_reads(text) == fresh


@pytest.mark.parametrize(
    "data",
    [
        b"",
        pickle.dumps(print),
        zipped({"../../elsewhere.txt": b"x", "model.zip": pickle.dumps(print)}),
        zipped({"model.zip": zipped({"a.npy": b"\x93NUMPY"})})[:-9],
    ],
    ids=["empty", "pickle", "path", "cut"],
)
def test_a_file_that_is_no_model_changes_nothing(project, post, data):
    assert "model" in post("model/own/", files=data)
    assert not OwnModel.objects.exists()


def test_a_text_ranked_in_chunks_equals_the_command_lines_result(upload, command_line, shared):
    content = (shared / "data/prints/dev-pages/pesti-1536.txt").read_text("utf-8")
    content = content if content.count(" ") > chunks.CHUNK else content * 2
    text = upload(content)
    assert len(engines.study(text).chunk_starts) > 1
    assert as_it_reads(text) == command_line(content)
