"""Backups that nobody asks for, and what becomes of them."""

from datetime import UTC, datetime, timedelta

import pytest

from antikva.backups import archive, shelf
from antikva.projects.models import Project
from tests.building import wait_until
from tests.servers import succeeds


def put(folder, moment, reason):
    folder.mkdir(exist_ok=True)
    (folder / f"antikva-{moment:%Y%m%dT%H%M%SZ}-{reason}.zip").touch()


def test_two_years_are_thinned_to_days_weeks_and_months(backups):
    last = datetime(2026, 12, 16, 12, tzinfo=UTC)
    for days in range(730):
        put(backups, last - timedelta(days), "daily")
    for years in range(5):
        for reason in ("manual", "before-restore", "before-upgrade"):
            put(backups, last - timedelta(365 * years), reason)
    (backups / "thesis.zip").touch()
    shelf.thin()

    def kept(reason):
        return [f"{b.made_at:%y-%m-%d}" for b in shelf.backups() if b.reason == reason]

    assert kept("daily")[:10] == [
        *(f"26-12-{day}" for day in range(16, 9, -1)), "26-12-06", "26-11-30", "26-11-29",
    ]  # fmt: skip
    assert kept("daily")[-1] == "26-01-31"
    assert [len(kept(reason)) for reason in shelf.Reason] == [20, 3, 5, 5]
    assert (backups / "thesis.zip").exists()


def test_serve_backs_up_by_itself_and_the_owner_sees_it(
    start_server, project, admin_client, backups
):
    dashboard = f"/projects/{project.pk}/dashboard/"
    assert "There is no backup yet" in admin_client.get(dashboard).text
    start_server("--workers", "0", daily_backups=True)
    [backup] = wait_until(shelf.backups, 60)
    assert backup.reason == shelf.Reason.DAILY and not shelf.lacks_today()
    assert "Last backup: " in admin_client.get(dashboard).text
    assert admin_client.get(f"/backups/{backup.path.name}").getvalue() == backup.path.read_bytes()
    with archive.opened(backup.path) as source:
        assert source.manifest.tables["projects.project"].rows == 1


@pytest.mark.django_db(transaction=True)
def test_an_upgrade_begins_with_a_backup_that_the_new_version_restores(tmp_path):
    """The old version is one that had only the first app's tables."""
    old = {"ANTIKVA_HOME": tmp_path, "DATABASE_URL": ""}
    create = "call_command('migrate', 'projects'); Project.objects.create(name='Régi')"
    script = f"from django.core.management import call_command; {create}"
    succeeds("shell", "-c", script, **old)
    assert "everything was backed up" in succeeds("owner-link", **old)

    [backup] = tmp_path.glob("backups/*-before-upgrade.zip")
    succeeds("restore", backup)
    assert Project.objects.get().name == "Régi"
