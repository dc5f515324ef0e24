"""Each fault strikes real processes in mid-job, while editors work. `.ci/both tests/faults`."""

import os
import signal
import sys
import time

import psutil
import pytest
import redis
from django.conf import settings
from django.db import connection

from antikva import broker
from antikva.backups import archive, restoring
from antikva.jobs import sweeper
from antikva.jobs.models import Job, Kind, Worker
from antikva.proofreading.models import Decision
from antikva.texts import uploads
from antikva.texts.models import Text
from tests.building import LONG_TEXT, readings, wait_for_jobs, wait_until
from tests.servers import pid_of, succeeds

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's signals and limits")

WELL = (200, {"database": True, "broker": True, "worker": True})


def family(server):
    launcher = psutil.Process(server.process.pid)
    return [launcher, *launcher.children(recursive=True)]


def have_ended(processes):
    def has_ended(process):
        try:
            return process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    return all(map(has_ended, processes))


def test_a_worker_is_killed(server, work, recovers):
    job = work.in_mid_job()
    os.kill(pid_of(job), signal.SIGKILL)
    recovers()
    assert not work.setbacks
    assert Job.objects.get(pk=job.pk).attempts == 2
    wait_until(lambda: Worker.objects.alive().exclude(name=job.worker).count() == 2)


def test_every_task_is_delivered_twice(work, recovers):
    work.in_mid_job()
    for _ in range(10):
        broker.app.send_task("antikva.work")
    # As if each had been given to a second worker, whether or not the first is still at it.
    wait_until(work.long_text.jobs.filter(kind=Kind.RANK, state=Job.State.DONE).exists)
    assert Job.objects.update(state=Job.State.WAITING) > 3
    recovers()


@pytest.mark.server_only
def test_redis_is_killed_and_then_flushed(server, services, work, recovers):
    work.in_mid_job()
    services("crash", "redis")
    work.goes_on()
    assert server.health() == (200, {"database": True, "broker": False, "worker": True})
    assert server.health("?all")[0] == 503
    wait_until(lambda: not Job.objects.running().exists())
    work.long_text.jobs.filter(kind=Kind.RANK).update(state=Job.State.WAITING)
    services("start")
    for _ in range(10):
        redis.from_url(settings.REDIS_URL).flushall()
        time.sleep(0.1)
    recovers()
    assert not work.setbacks
    assert server.health("?all") == WELL


@pytest.mark.server_only
def test_postgresql_crashes(server, services, work, recovers):
    work.in_mid_job()
    services("crash", "postgres")
    wait_until(lambda: 503 in work.setbacks)
    assert server.health() == (503, {"database": False, "broker": True, "worker": False})
    services("start")
    recovers()
    assert server.health() == WELL


@pytest.mark.server_only
def test_postgresql_runs_out_of_space(server, services, work, recovers):
    work.in_mid_job()
    services("fill")
    wait_until(lambda: 503 in work.setbacks)
    assert server.health()[0] == 503
    services("crash", "postgres")
    services("start")
    recovers()


@pytest.mark.embedded_only
def test_the_laptop_runs_out_of_space(server, work, recovers):
    import resource

    def limit_files_to(size):
        for process in family(server):
            process.rlimit(psutil.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    job = work.in_mid_job()
    limit_files_to(2**15)
    try:
        wait_until(lambda: 503 in work.setbacks and f"Job {job.pk} (rank) has to" in server.output)
        assert server.health()[0] == 503
    finally:
        limit_files_to(resource.RLIM_INFINITY)
    recovers()
    assert Job.objects.get(pk=job.pk).attempts == 1


def test_the_web_server_is_killed(server, work, recovers):
    """It runs in the launcher's process."""
    work.in_mid_job()
    processes = family(server)
    assert len(processes) == 3
    server.stop(kill=True)
    wait_until(lambda: have_ended(processes), 10)
    server.start()
    recovers()


def test_the_launcher_and_its_workers_are_killed_at_once(server, work, recovers):
    work.in_mid_job()
    for process in family(server):
        process.suspend()
    for process in reversed(family(server)):
        process.kill()
    server.stop(kill=True)
    assert Job.objects.running().exists()
    if connection.vendor == "sqlite":
        settings.BROKER_FILE.write_bytes(b"half written" * 1000)
    server.start()
    recovers()


def test_a_job_that_kills_every_worker_is_given_up(server, project, admin, admin_client):
    deadly = uploads.add_text(project, LONG_TEXT, by=admin, title="Méreg")
    harmless = uploads.add_text(project, b"Vylag uilaga", by=admin, title="Ártatlan")
    studies, killed = deadly.jobs.filter(kind=Kind.NORMALIZE), set()

    def kill_its_worker():
        if (job := studies.running().first()) and job.worker not in killed:
            killed.add(job.worker)
            os.kill(pid_of(job), signal.SIGKILL)
        return studies.failed().exists()

    wait_until(kill_its_worker)
    assert len(killed) == sweeper.MAX_ATTEMPTS
    wait_until(Text.objects.ready().filter(pk=harmless.pk).exists)
    assert "The worker stopped each time" in admin_client.get(f"/projects/{project.pk}/").text


def test_backing_up_and_restoring_while_people_edit(server, work, undisturbed, backups, tmp_path):
    work.in_mid_job()
    early = work.acknowledged
    archive.write(tmp_path / "early.zip")
    work.goes_on()
    assert not work.setbacks

    succeeds("restore", tmp_path / "early.zip", "--replace")
    for editor in work.editors:
        editor.join(60)
        assert editor.setbacks[-1] == 401
    wait_for_jobs(60)
    now = set(Decision.objects.values_list("action", "token__position", "form"))
    assert set(early) <= now < set(work.acknowledged)
    assert Text.objects.get(pk=work.text.pk).checked == len(now)
    assert readings(work.long_text) == undisturbed

    # What the restore replaced was kept, to the last acknowledged decision.
    restoring.restore(next(backups.glob("*-before-restore.zip")), replace=True)
    wait_for_jobs(60)
    work.is_stored_once()
