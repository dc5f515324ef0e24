"""What each release stored opens, whole, in this one."""

import gzip
from pathlib import Path

import pytest

from antikva.backups import restoring
from antikva.exchange import exports
from antikva.learning import estimation
from antikva.projects.models import User
from antikva.texts.models import Text
from normalizer.api import normalize_text
from normalizer.model import Model
from tests.backups.installation import every_row
from tests.building import PASSWORD, decide, forms, run_jobs
from tests.servers import succeeds

pytestmark = pytest.mark.parametrize(
    "stored", sorted(Path(__file__).with_name("stored").iterdir()), ids=lambda path: path.name
)


def assert_whole(archive, stored):
    restoring.restore(archive, replace=False)
    text = Text.objects.get()
    assert exports.write(text, "text") == (stored / "reading.txt").read_bytes()
    rows = every_row()
    kept = "Decision", "Comment", "TokenRevision", "Scan"
    counts = {label.split(".")[1]: len(found) for label, found in rows.items()}
    assert [counts[name] for name in kept] == [9, 1, 1, 1]

    anna = User.objects.get(username="anna")
    assert anna.check_password(PASSWORD)
    decide(text, anna, 1, "Az")
    estimation.request(text.project)
    run_jobs()
    assert forms(text)[1:3] == ["Az", "könyv"]


@pytest.mark.django_db(transaction=True)
def test_archive(stored, backups):
    assert_whole(stored / "archive.zip", stored)


@pytest.mark.django_db(transaction=True)
def test_database(stored, backups, tmp_path):
    laptop = {"ANTIKVA_HOME": tmp_path, "DATABASE_URL": ""}
    database = gzip.decompress((stored / "antikva.sqlite3.gz").read_bytes())
    (tmp_path / "antikva.sqlite3").write_bytes(database)
    succeeds("migrate", **laptop)
    succeeds("backup", tmp_path / "migrated.zip", **laptop)
    assert_whole(tmp_path / "migrated.zip", stored)


def test_model(stored):
    model = Model.load(stored / "model")
    assert normalize_text("az koͤnyw nyomtató vylag", model) == "az kötet nyomtató villog"
