import sqlite3
from contextlib import closing

import pytest
from django.conf import settings
from django.utils import timezone, translation

from antikva import broker
from antikva.jobs import queue, runner, sweeper
from antikva.jobs.models import SILENCE, Job, Kind, Priority
from antikva.texts import uploads
from normalizer.errors import InputError
from tests.building import LONG_TEXT, run_jobs


@pytest.fixture
def job(project):
    runner.run_due()
    return queue.enqueue(Kind.REESTIMATE, project.pk, priority=Priority.BACKGROUND)


def fall_silent():
    Job.objects.update(heartbeat_at=timezone.now() - 2 * SILENCE)
    sweeper.sweep()


def test_requests_that_pile_up_become_one_job(job):
    queue.enqueue(job.kind, job.project_id, priority=Priority.NEW_TEXT)
    assert Job.objects.get().priority == Priority.NEW_TEXT


def test_the_most_urgent_job_is_claimed_first_and_once(job):
    urgent = queue.enqueue(Kind.SPREAD, job.project_id, priority=Priority.EDITOR_WAITS)
    assert [runner.claim(), runner.claim(), runner.claim()] == [urgent, job, None]


def test_a_dead_workers_job_is_requeued_and_in_the_end_given_up(job):
    for _ in range(sweeper.MAX_ATTEMPTS):
        assert runner.claim() == job
        sweeper.sweep()
        assert runner.claim() is None
        fall_silent()
    assert "worker stopped" in Job.objects.failed().get().cause


def test_a_failed_job_says_why_and_can_be_retried(job, admin_client, monkeypatch):
    def fail(job):
        raise InputError("model_damaged")

    monkeypatch.setitem(runner._handlers, job.kind, fail)
    runner.run_due()
    assert "The model is damaged" in admin_client.get(f"/projects/{job.project_id}/dashboard/").text
    with translation.override("hu"):
        assert "sérült" in Job.objects.get().cause
    admin_client.post(f"/jobs/{job.pk}/retry/")
    assert runner.claim() == job


def test_a_short_upload_does_not_wait_for_the_rest_of_a_long_one(project, admin, monkeypatch):
    runner.run_due()
    rank, ranked = runner._handlers[Kind.RANK], []

    def rank_and_meanwhile_upload(job):
        ranked.append(job.text.title)
        if len(ranked) == 1:
            uploads.add_text(project, b"Vylag uilaga", by=admin, title="short")
        rank(job)

    monkeypatch.setitem(runner._handlers, Kind.RANK, rank_and_meanwhile_upload)
    uploads.add_text(project, LONG_TEXT, by=admin, title="long")
    run_jobs()
    assert ranked[:3] == ["long", "short", "long"]


def test_old_jobs_are_pruned_but_not_those_that_wait_or_failed(job):
    long_ago = timezone.now() - sweeper.KEEP_DONE
    for state in (Job.State.DONE, Job.State.CANCELLED, Job.State.FAILED):
        job.project.jobs.create(kind=job.kind, priority=0, state=state, finished_at=long_ago)
    sweeper.prune()
    assert set(Job.objects.values_list("state", flat=True)) == {"waiting", "failed"}


@pytest.mark.embedded_only
def test_delivered_messages_are_pruned():
    def stored():
        with closing(sqlite3.connect(settings.BROKER_FILE)) as database:
            return database.execute("SELECT count(*) FROM kombu_message").fetchone()[0]

    broker.create()
    broker.app.send_task("antikva.work")
    broker.prune()
    assert stored() > 0
    with broker.app.connection() as connection:
        while connection.default_channel.basic_get("celery", no_ack=True):
            pass
    broker.prune()
    assert stored() == 0
