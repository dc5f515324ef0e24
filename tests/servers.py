"""A real `antikva serve`, on the database of the running tests."""

import json
import os
import socket
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import urlopen

import yaml
from django.db import connection

from tests.building import wait_until

ROOT = Path(__file__).resolve().parent.parent
COMPOSE = yaml.safe_load((ROOT / "docker-compose.yml").read_text("utf-8"))


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def pid_of(job):
    return int(job.worker.rpartition(":")[2])


def environment():
    found = {name: value for name, value in os.environ.items() if not name.startswith("DJANGO_")}
    if connection.vendor == "postgresql":
        url = urlsplit(found["DATABASE_URL"])
        found["DATABASE_URL"] = url._replace(path=f"/{connection.settings_dict['NAME']}").geturl()
    return found


def antikva(*arguments, **variables):
    """Run a command to its end, by default on the tests' own installation."""
    command = [sys.executable, "-m", "antikva", *map(str, arguments)]
    env = environment() | {name: str(value) for name, value in variables.items()}
    return subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True, timeout=120)


def succeeds(*arguments, **variables):
    result = antikva(*arguments, **variables)
    assert result.returncode == 0, result.stderr
    return result.stdout


class Server:
    running = 0

    def __init__(self, *options, daily_backups=False, **variables):
        self.variables = variables
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.options = ["--port", str(self.port), "--no-browser", *options]
        self.options += [] if daily_backups else ["--no-backups"]
        self.process = None

    @property
    def output(self):
        return self.log.read_text("utf-8")

    def health(self, query=""):
        try:
            reply = urlopen(f"{self.url}/healthz{query}")
        except HTTPError as refusal:
            reply = refusal
        with reply:
            return reply.status, json.load(reply)

    def start(self):
        self.log = Path(tempfile.mkdtemp(dir=os.environ["ANTIKVA_HOME"]), "serve.log")
        with self.log.open("wb") as log:
            command = [sys.executable, "-m", "antikva", "serve", *self.options]
            env = environment() | self.variables
            self.process = subprocess.Popen(command, cwd=ROOT, env=env, stdout=log, stderr=log)
        Server.running += 1
        wait_until(lambda: "Antikva is running" in self.output or self.process.poll() is not None)
        assert self.process.poll() is None, self.output
        return self

    def stop(self, kill=False):
        if self.process:
            self.process.kill() if kill else self.process.terminate()
            self.process.wait(30)
            self.process = None
            Server.running -= 1
            print(self.output)
