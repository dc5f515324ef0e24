import errno
import json
import os
import random
import zipfile
from unittest.mock import Mock

import pytest
from django.core.management import call_command

from antikva.backups import archive, restoring
from antikva.backups.archive import Refused
from antikva.projects.models import User
from tests.backups.installation import every_row, fill
from tests.building import decide, forms
from tests.servers import antikva, succeeds

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("backups")]


@pytest.fixture
def saved(proposed, editor, tmp_path):
    """An archive, and a decision made since."""
    text = proposed("{fwl>föl .6|fül .3} vala")
    archive.write(tmp_path / "saved.zip")
    decide(text, editor, 0, "fül")
    return tmp_path / "saved.zip"


def rewritten(path, name, change):
    with zipfile.ZipFile(path) as old:
        members = {member: old.read(member) for member in old.namelist()}
    members[name] = json.dumps(change(json.loads(members[name])))
    with zipfile.ZipFile(path, "w") as new:
        for member, data in members.items():
            new.writestr(member, data)
    return path


def test_everything_goes_to_a_laptop_and_comes_back(tmp_path):
    """On the server set-up, that is from each database into the other."""
    text = fill()
    before = every_row()
    carried = "User Text Scan Decision Comment TokenRevision ModelVersion Counts"
    assert set(carried.split()) <= {name.split(".")[1] for name, rows in before.items() if rows}

    laptop = {"ANTIKVA_HOME": tmp_path / "laptop", "DATABASE_URL": ""}
    archive.write(tmp_path / "there.zip")
    succeeds("restore", tmp_path / "there.zip", **laptop)
    succeeds("backup", tmp_path / "back.zip", **laptop)
    call_command("flush", interactive=False)
    assert restoring.restore(tmp_path / "back.zip", replace=False) is None
    assert every_row() == before

    decide(text, User.objects.get(username="anna"), 1, "Az")
    assert forms(text)[1] == "Az"


def test_work_is_replaced_only_on_request_and_is_then_kept(saved):
    later = every_row()
    with pytest.raises(Refused, match="add --replace"):
        restoring.restore(saved, replace=False)
    assert every_row() == later

    kept = restoring.restore(saved, replace=True)
    assert not every_row()["proofreading.Decision"]
    restoring.restore(kept, replace=True)
    assert every_row() == later


@pytest.mark.parametrize(
    ("name", "change", "message"),
    [
        ("manifest.json", lambda old: {"format": old["format"] + 1}, "newer version"),
        (
            "manifest.json",
            lambda old: old | {"migrations": [*old["migrations"], ["texts", "9999_later"]]},
            "newer version",
        ),
        ("manifest.json", lambda old: old | {"tables": {}}, "damaged"),
        ("manifest.json", lambda old: old | {"migrations": []}, "damaged"),
        ("tables/texts.token.jsonl", lambda rows: rows[1:], "damaged"),
        ("tables/texts.token.jsonl", lambda rows: [row[1:] for row in rows], "damaged"),
        ("tables/texts.text.jsonl", lambda rows: [[0, *rows[0][1:]]], "do not fit together"),
    ],
)
def test_an_archive_that_cannot_be_trusted_changes_nothing(saved, backups, name, change, message):
    before = every_row()
    with pytest.raises(Refused, match=message):
        restoring.restore(rewritten(saved, name, change), replace=True)
    assert every_row() == before
    assert not list(backups.glob("*"))


def test_damage_is_either_refused_or_harmless(saved):
    whole, chance, refusals = saved.read_bytes(), random.Random(1), 0

    def content():
        with archive.opened(saved) as source:
            return [source.zipped.read(name) for name in sorted(source.zipped.namelist())]

    intact = content()
    for _ in range(150):
        at = chance.randrange(len(whole))
        saved.write_bytes(whole[:at] + chance.randbytes(4) + whole[at + 4 :] * (at % 8 > 0))
        try:
            assert content() == intact
        except Refused:
            refusals += 1
    assert refusals > 75


def test_a_backup_replaces_no_file_and_is_private(saved):
    before = saved.read_bytes()
    assert "already exists" in antikva("backup", saved).stderr
    assert saved.read_bytes() == before
    assert os.name == "nt" or saved.stat().st_mode & 0o077 == 0


def test_a_backup_that_fails_leaves_nothing_behind(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "fsync", Mock(side_effect=OSError(errno.ENOSPC, "No space")))
    with pytest.raises(OSError, match="No space"):
        archive.write(tmp_path / "full.zip")
    assert not list(tmp_path.iterdir())
