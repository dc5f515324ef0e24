import os
import signal
import socket
import subprocess
import sys

from django.conf import settings
from django.core.management import call_command

from antikva import launcher
from antikva.jobs.models import Worker
from tests.building import wait_until
from tests.servers import ROOT, antikva


def test_serve_keeps_a_worker_alive_and_takes_it_along_when_killed(start_server):
    server = start_server()
    wait_until(lambda: Worker.objects.count() == launcher.WORKERS)
    first = list(Worker.objects.values_list("name", flat=True))
    assert server.health("?all") == (200, {"database": True, "broker": True, "worker": True})
    assert "already running" in antikva("serve", "--no-browser").stderr

    os.kill(int(first[0].rpartition(":")[2]), signal.SIGTERM)
    second = wait_until(Worker.objects.exclude(pk__in=first).first)
    server.stop(kill=True)
    wait_until(lambda: not Worker.objects.filter(pk=second.pk).exists(), seconds=10)


def test_a_port_that_is_taken_is_explained(db):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = antikva("serve", "--port", taken.getsockname()[1])
    assert result.returncode == 1
    assert result.stderr.startswith("Another program is using port")


def test_each_installation_makes_its_own_key_and_a_link_for_its_owner(db, tmp_path):
    result = antikva("owner-link", ANTIKVA_HOME=str(tmp_path), DATABASE_URL="")
    assert result.stdout.startswith("http://127.0.0.1:8000/link/")

    assert settings.SECRET_KEY != (tmp_path / "secret-key").read_text() != ""


def test_the_web_server_starts_without_the_engine():
    code = "import django, sys; django.setup(); import antikva.urls; print('numba' in sys.modules)"
    env = os.environ | {"DJANGO_SETTINGS_MODULE": "antikva.settings"}
    assert (
        subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, env=env).strip() == b"False"
    )


def test_the_migrations_match_the_models(db):
    call_command("makemigrations", check=True, dry_run=True)
