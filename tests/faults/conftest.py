"""A real server with its workers, editors who keep deciding, and a text being normalized."""

import os
import subprocess
import time

import pytest
from django.db import connection, transaction

from antikva.jobs.models import Kind
from antikva.learning.models import Course
from antikva.proofreading.commands import Decide
from antikva.proofreading.models import CurrentDecision
from antikva.proofreading.readings import spread
from antikva.texts import uploads
from antikva.texts.models import Text
from tests.building import (
    LONG_TEXT,
    choice,
    perform,
    proposed_text,
    readings,
    run_jobs,
    wait_for_jobs,
    wait_until,
)
from tests.faults.editors import Editor
from tests.servers import ROOT, Server

OCCURRENCES = 1200


@pytest.fixture(scope="module")
def _server(django_db_setup):
    server = Server()
    yield server
    server.stop()


@pytest.fixture
def server(transactional_db, _server):
    return _server if _server.process else _server.start()


@pytest.fixture
def services():
    """Crash the tests' PostgreSQL or Redis. That is done only to those of .ci/services."""
    if not (folder := os.environ.get("ANTIKVA_TEST_SERVICES")):
        pytest.skip("PostgreSQL and Redis were not started by .ci/services")

    def services(verb, *more):
        connection.close()
        script = ROOT / ".ci/services"
        subprocess.run([script, verb, folder, *more], check=True, stdout=subprocess.DEVNULL)

    yield services
    services("start")


@pytest.fixture(scope="session")
def _undisturbed():
    return []


@pytest.fixture
def upload_long_text(project, admin):
    # A new model version would change the proposals at a moment that no test can repeat.
    Course.objects.create(project=project, paused=True)
    return lambda: uploads.add_text(project, LONG_TEXT, by=admin, title="Hosszú")


@pytest.fixture
def undisturbed(_undisturbed, upload_long_text):
    """How the long text reads when one worker, in this process, does all its jobs in peace."""
    if not _undisturbed:
        with transaction.atomic():
            text = upload_long_text()
            run_jobs()
            _undisturbed.extend(readings(text))
            assert text.jobs.filter(kind=Kind.RANK).count() > 1
            transaction.set_rollback(True)
    return _undisturbed


class Work:
    def __init__(self, server, people, upload):
        self.text = proposed_text(people[0].memberships.get().project, self.content())
        tokens = list(self.text.tokens.order_by("position").values_list("position", "pk"))
        self.editors = [
            Editor(server, user, self.text, tokens[n :: len(people)])
            for n, user in enumerate(people)
        ]
        self.upload = upload

    @staticmethod
    def content():
        return "{fwl>föl .6|fül .3}\n" * OCCURRENCES

    @property
    def acknowledged(self):
        return [decision for editor in self.editors for decision in editor.acknowledged]

    @property
    def setbacks(self):
        return {status for editor in self.editors for status in editor.setbacks}

    def goes_on(self):
        """Wait until every editor has had two more decisions acknowledged."""
        goals = {editor: len(editor.acknowledged) + 2 for editor in self.editors}
        wait_until(lambda: all(len(e.acknowledged) >= goal for e, goal in goals.items()), 60)

    def in_mid_job(self):
        """Upload the long text, and return a job that is ranking it."""
        self.long_text = self.upload()
        return wait_until(self.long_text.jobs.running().filter(kind=Kind.RANK).first)

    def is_stored_once(self):
        stored = self.text.decisions.values_list("action", "token__position", "form")
        assert sorted(stored) == sorted(self.acknowledged)
        assert CurrentDecision.objects.count() == len(self.acknowledged)


@pytest.fixture
def work(undisturbed, server, admin, editor, upload_long_text):
    work = Work(server, [admin, editor], upload_long_text)
    for each in work.editors:
        each.start()
    work.goes_on()
    yield work
    for each in work.editors:
        each.stopping.set()


@pytest.fixture
def recovers(work, undisturbed, project, admin):
    """Call this as soon as the service is back."""

    def recovers():
        deadline = time.monotonic() + 60
        work.goes_on()
        for each in work.editors:
            each.finish()
        wait_for_jobs(deadline - time.monotonic())
        assert work.setbacks <= {0, 503}
        work.is_stored_once()
        assert readings(work.long_text) == undisturbed
        assert Text.objects.ready().count() == 2

        # The same decisions, made in peace, give the same readings of the other occurrences too.
        with transaction.atomic():
            twin = proposed_text(project, work.content())
            choices = [choice(twin, at, form) for _, at, form in work.acknowledged]
            perform(twin, admin, Decide, choices=choices)
            spread(twin)
            assert readings(work.text) == readings(twin)
            work.text.refresh_from_db()
            assert work.text.checked == twin.checked == len(choices)
            transaction.set_rollback(True)

    return recovers
