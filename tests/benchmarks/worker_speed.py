"""How fast the workers are, alone and together, and whether their memory stays level."""

import time

import psutil
from django.db.models import F
from django.utils import timezone

from antikva.jobs.models import Job, Worker
from antikva.learning import estimation
from antikva.proofreading.commands import Choice, Decide
from antikva.texts import uploads
from antikva.texts.models import Text
from tests.building import perform, readings, wait_for_jobs, wait_until

# The shape of the paper's corpus.
TEXTS, WORDS = 100, 2300
LONG_TEXT = 120_000


def test_one_worker_against_two(start_server, admin, project, take_words, report):
    long, seconds, results = take_words(LONG_TEXT), [], []
    for workers in (1, 2):
        server = start_server("--workers", str(workers))
        wait_until(lambda: Worker.objects.count() == workers)  # noqa: B023
        # Enough for each to load the model.
        uploads.add_text(project, take_words(15_000), by=admin, title="Első")
        wait_for_jobs(600)
        started = time.perf_counter()
        text = uploads.add_text(project, long, by=admin, title="Hosszú")
        wait_until(lambda: time.sleep(0.2) or Text.objects.ready().contains(text), 900)  # noqa: B023
        seconds.append(time.perf_counter() - started)
        results.append(readings(text))
        server.stop()
        Text.objects.update(deleted_at=timezone.now())
    one, two = seconds
    report(f"{LONG_TEXT} words: {one:.1f} s with one, {two:.1f} s with two ({one / two:.2f}×)")
    assert results[0] == results[1]


def test_memory_over_many_jobs(start_server, admin, project, take_words, report):
    """Each round uploads five texts, decides in one, re-estimates, and so ranks them all anew."""
    server = start_server("--workers", "1")
    [worker] = wait_until(psutil.Process(server.process.pid).children)
    for number in range(1, 41):
        texts = [uploads.add_text(project, take_words(300), by=admin, title="A") for _ in range(5)]
        wait_for_jobs(600)
        units = texts[0].readings.undecided().filter(stop=F("start") + 1)
        perform(texts[0], admin, Decide, choices=[Choice(u.pk, u.pk, u.form) for u in units])
        estimation.request(project)
        wait_for_jobs(600)
        Text.objects.filter(checked=0).update(deleted_at=timezone.now())
        if number in (2, 10, 20, 30, 40):
            done = Job.objects.filter(state=Job.State.DONE).count()
            report(f"after {done} jobs: {worker.memory_info().rss / 2**20:.0f} MB")


def test_a_hundred_texts(visit, admin, project, take_words, report):
    def upload(count):
        page = visit(admin, f"/projects/{project.pk}/upload/")
        files = [
            {"name": f"{n}.txt", "mimeType": "text/plain", "buffer": take_words(WORDS)}
            for n in range(count)
        ]
        page.set_input_files("#files", files)
        wanted, started = Text.objects.count() + count, time.perf_counter()
        page.get_by_role("button", name="Upload").click()
        page.get_by_role("button", name="Add and normalize").click()
        wait_until(lambda: time.sleep(0.2) or Text.objects.ready().count() == wanted, 900)
        page.close()
        return time.perf_counter() - started

    report(f"one text, with the worker's start: {upload(1):.1f} s")
    report(f"one more: {upload(1):.1f} s")
    report(f"{TEXTS} texts of {WORDS} words: {upload(TEXTS):.1f} s")
