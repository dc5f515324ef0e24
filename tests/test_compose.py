"""The compose file's own commands, run against the tests' PostgreSQL and Redis."""

import subprocess
import sys

import pytest
import yaml

from antikva.texts import uploads
from antikva.texts.models import Text
from tests.building import forms, wait_until
from tests.servers import ROOT, environment

SERVICES = yaml.safe_load((ROOT / "docker-compose.yml").read_text("utf-8"))["services"]


def test_every_service_has_a_health_check_and_a_volume():
    assert set(SERVICES) == {"web", "worker", "postgres", "redis"}
    assert all(service["healthcheck"] and service["volumes"] for service in SERVICES.values())
    assert [name for name, service in SERVICES.items() if "ports" in service] == ["web"]


@pytest.mark.server_only
def test_web_and_worker_share_nothing_but_the_services(start_server, project, admin, tmp_path):
    server = start_server(*SERVICES["web"]["command"][2:], "--host", "127.0.0.1")
    probe = SERVICES["web"]["healthcheck"]["test"][-1].replace("8000", str(server.port))
    subprocess.run([sys.executable, "-c", probe], check=True)

    own = {"cwd": ROOT, "env": environment() | {"ANTIKVA_HOME": str(tmp_path)}}
    check = [sys.executable, "-m", *SERVICES["worker"]["healthcheck"]["test"][1:]]
    assert subprocess.call(check, **own) == 1
    with subprocess.Popen([sys.executable, "-m", *SERVICES["worker"]["command"]], **own) as worker:
        try:
            uploads.add_text(project, b"Vylag uilaga", by=admin, title="Próba")
            assert forms(wait_until(Text.objects.ready().first, 240)) == ["Világ", "világa"]
            assert subprocess.call(check, **own) == 0
        finally:
            worker.terminate()
