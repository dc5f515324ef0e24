"""People, projects and texts. Browser fixtures are in browser/conftest.py."""

import os
from contextlib import suppress
from pathlib import Path

import pytest
from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.db import OperationalError, connection

from antikva.jobs import queue
from antikva.projects.models import Project, Role
from antikva.texts import uploads
from tests import building
from tests.servers import Server

SHARED = Path(__file__).resolve().parents[2] / "shared"

# Quick to make, and a real server can still check such a password.
PBKDF2PasswordHasher.iterations = 1

# With --once, these run on PostgreSQL, and the other slow tests on SQLite. The halves are equal.
SLOW_ON_THE_SERVER = ("test_editor_", "test_corpus", "test_shelf", "test_stored")


def pytest_addoption(parser):
    parser.addoption(
        "--once",
        action="store_true",
        help="share the slow tests, and those with no database, with a run on the other set-up",
    )


def pytest_collection_modifyitems(config, items):
    """Tests for the server set-up are left out of the embedded one, and the other way round."""
    on_server = bool(os.environ.get("REDIS_URL"))

    def is_wanted(item):
        uses = {*(mark.name for mark in item.iter_markers()), *getattr(item, "fixturenames", ())}
        if uses & {"server_only", "embedded_only"}:
            return on_server == ("server_only" in uses)
        if not config.option.once or item.path.name == "test_main_job.py":
            return True
        if item.path.name.startswith(SLOW_ON_THE_SERVER):
            return on_server
        has_database = uses & {"django_db_setup", "django_db"}
        return not on_server or (has_database and not uses & {"_server", "start_server"})

    config.hook.pytest_deselected(items=[item for item in items if not is_wanted(item)])
    items[:] = filter(is_wanted, items)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"Skipped in CI: {report.longrepr}"
    return report


@pytest.fixture(scope="session", autouse=True)
def _empty_the_tables_patiently():
    """Between tests, PostgreSQL's TRUNCATE can deadlock with a server that is still running."""
    flush = connection.ops.execute_sql_flush

    def has_flushed(statements):
        with suppress(OperationalError):
            flush(statements)
            return True

    connection.ops.execute_sql_flush = lambda sql: building.wait_until(lambda: has_flushed(sql), 30)


@pytest.fixture(scope="session")
def shared():
    """The folder of public data and tools beside the checkout."""
    if not (SHARED / "data").is_dir():
        pytest.skip("../shared is not there")
    return SHARED


@pytest.fixture
def admin(db):
    return building.person("anna", is_owner=True)


@pytest.fixture
def project(admin):
    project = Project.objects.create(name="Antikvakorpusz")
    project.memberships.create(user=admin, role=Role.ADMIN)
    return project


@pytest.fixture
def editor(project):
    return building.person("bela", project, Role.EDITOR)


@pytest.fixture
def admin_client(client, admin):
    client.force_login(admin)
    return client


@pytest.fixture
def upload(project, admin):
    """Upload a text, and have the real engine normalize it in this process."""

    def upload(content, **details):
        data = content.encode() if isinstance(content, str) else content
        text = uploads.add_text(project, data, by=admin, **{"title": "Próba", **details})
        building.run_jobs()
        text.refresh_from_db()
        return text

    return upload


@pytest.fixture
def proposed(project):
    """A text with proposals written out in the test; see `building.proposed_text`."""
    return lambda content, **details: building.proposed_text(project, content, **details)


@pytest.fixture
def start_server(transactional_db):
    """Start `antikva serve`, with its worker, on this test's database."""
    servers = []

    def start(*options, **details):
        servers.append(Server(*options, **details).start())
        return servers[-1]

    yield start
    for server in servers:
        server.stop()


@pytest.fixture
def backups(tmp_path, monkeypatch):
    """A folder of backups that is this test's own."""
    monkeypatch.setenv("ANTIKVA_BACKUPS", str(tmp_path / "backups"))
    return tmp_path / "backups"


@pytest.fixture(autouse=True)
def _wake_only_real_workers(monkeypatch):
    """Without a worker, messages would pile up in the broker."""
    send = queue.wake
    monkeypatch.setattr(queue, "wake", lambda: Server.running and send())
