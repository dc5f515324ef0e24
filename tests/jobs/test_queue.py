import pytest
from django.utils import timezone, translation

from antikva.jobs import queue, runner, sweeper
from antikva.jobs.models import SILENCE, Job, Kind, Priority
from normalizer.errors import InputError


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
