"""The compose file's own commands, run against the tests' PostgreSQL and Redis."""

import re
import subprocess
import sys

import psutil
import pytest

from antikva.jobs.models import Kind, Worker
from antikva.texts import uploads
from tests.building import LONG_TEXT, readings, run_jobs, wait_for_jobs, wait_until
from tests.servers import COMPOSE, ROOT, antikva, environment, pid_of, succeeds

SERVICES = COMPOSE["services"]


def test_every_service_has_a_health_check_a_volume_and_a_user_other_than_root():
    assert set(SERVICES) == {"web", "worker", "postgres", "redis", "proxy"}
    stages = (ROOT / "Dockerfile").read_text("utf-8")
    users = dict(re.findall(r"(?s)FROM \S+ AS (\w+).*?\nUSER (\w+)", stages))
    for service in SERVICES.values():
        assert service["healthcheck"] and service["volumes"]
        assert (service.get("user") or users[service["build"]["target"]]) != "root"


def test_no_password_has_a_default_and_only_the_web_is_published():
    assert [name for name, service in SERVICES.items() if "ports" in service] == ["web", "proxy"]
    assert SERVICES["postgres"]["environment"]["POSTGRES_PASSWORD"].startswith(
        "${POSTGRES_PASSWORD:?"
    )
    assert ":${POSTGRES_PASSWORD:?" in SERVICES["web"]["environment"]["DATABASE_URL"]


def test_django_finds_the_server_fit_to_deploy(transactional_db):
    strictly = "check", "--deploy", "--fail-level", "WARNING"
    assert "(0 silenced)" in succeeds(*strictly, ANTIKVA_URL="https://antikva.example.org")


@pytest.mark.server_only
def test_workers_that_share_no_folder_share_a_text(start_server, project, admin, tmp_path):
    alone = uploads.add_text(project, LONG_TEXT, by=admin, title="Egyedül")
    run_jobs()
    server = start_server(*SERVICES["web"]["command"][2:], "--host", "127.0.0.1")
    probe = SERVICES["web"]["healthcheck"]["test"][-1].replace("8000", str(server.port))
    subprocess.run([sys.executable, "-c", probe], check=True)
    check = SERVICES["worker"]["healthcheck"]["test"][2:]
    assert antikva(*check).returncode == 1

    command = [sys.executable, "-m", *SERVICES["worker"]["command"], "--processes", "1"]
    workers = [
        subprocess.Popen(command, cwd=ROOT, env=environment() | {"ANTIKVA_HOME": str(home)})
        for home in (tmp_path / "one", tmp_path / "other")
    ]
    try:
        wait_until(lambda: Worker.objects.count() == 2)
        succeeds(*check)
        shared = uploads.add_text(project, LONG_TEXT, by=admin, title="Együtt")
        chunks = shared.jobs.filter(kind=Kind.RANK)
        first = psutil.Process(pid_of(wait_until(chunks.running().first)))
        first.suspend()  # Or it might do both before the other has woken.
        try:
            wait_until(lambda: len({job.worker for job in chunks.exclude(worker="")}) == 2, 15)
        finally:
            first.resume()
        wait_for_jobs()
    finally:
        for worker in workers:
            worker.terminate()
            worker.wait()
    assert readings(shared) == readings(alone)
