"""A corpus of the paper's shape, from the upload form to the last ready text."""

import time

from antikva.texts.models import Text
from tests.building import wait_until

TEXTS, WORDS = 100, 2300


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
