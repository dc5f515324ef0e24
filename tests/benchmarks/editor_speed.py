"""The editor on a text of 240,000 words, while the worker ranks that same text again."""

import random
import statistics
import time
import uuid

import msgspec
from django.db.models import Count

from antikva.jobs import queue
from antikva.jobs.models import Job, Kind, Priority
from antikva.proofreading import concordance
from antikva.proofreading.commands import Accept, Choice, Decide, Seen, Undo
from antikva.texts import uploads
from antikva.texts.models import Text
from tests.building import wait_for_jobs

WORDS, OCCURRENCES = 240_000, 5000

# From the key press to the frame after the one that draws its effect.
WATCH_KEYS = """() => {
  window.delays = [];
  addEventListener("keydown", ({ timeStamp }) =>
    requestAnimationFrame(() => setTimeout(() => delays.push(performance.now() - timeStamp))));
}"""
# Timed in the browser, from the request to the end of the reply.
FETCH = """async ([url, body]) => {
  const headers = { "X-CSRFToken": document.cookie.match(/antikva_csrf=([^;]*)/)[1] };
  const started = performance.now();
  const response = await fetch(url, body ? { method: "POST", body, headers } : {});
  await response.text();
  if (!response.ok) throw new Error(response.status);
  return performance.now() - started;
}"""


def spread(times):
    p95 = statistics.quantiles(times, n=20, method="inclusive")[-1]
    return f"median {statistics.median(times):.0f} ms, p95 {p95:.0f} ms (n = {len(times)})"


def test_a_long_text(open_editor, admin, project, take_words, report):
    started = time.perf_counter()
    text = uploads.add_text(project, take_words(WORDS), by=admin, title="Hosszú")
    wait_for_jobs(900)
    text.refresh_from_db()
    report(f"normalizing {text.units} units: {time.perf_counter() - started:.1f} s")
    ed, chance = open_editor(text), random.Random(1)
    page, url = ed.page, f"/texts/{text.pk}/"
    page.wait_for_selector("#why h3", timeout=120_000)

    def keep_busy():
        if Job.objects.unfinished().filter(kind__in=[Kind.RANK, Kind.NORMALIZE]).count() < 3:
            queue.enqueue(Kind.NORMALIZE, project.pk, text.pk, priority=Priority.BACKGROUND)
        time.sleep(0.1)

    def get(path):
        keep_busy()
        return page.evaluate(FETCH, [url + path, None])

    def send(kind, id=None, **fields):
        keep_busy()
        body = msgspec.json.encode(kind(id or uuid.uuid4(), **fields)).decode()
        return page.evaluate(FETCH, [f"{url}act/", body])

    def decide(words, change=""):
        start = chance.randrange(text.token_count - 100)
        near = text.readings.undecided().filter(start__gte=start).order_by("start")[:words]
        hits = concordance.hits_at(text, [reading.start for reading in near])
        ends = [(hit.choice.first, hit.choice.last, hit.form) for hit in hits]
        choices = [Choice(a, b, form + change, seen=Seen(form, 1, 0)) for a, b, form in ends]
        return send(Decide, choices=choices)

    page.evaluate(WATCH_KEYS)
    for key in ["ArrowRight", "Space", "2", "Enter", "n"] * 20:
        keep_busy()
        ed.press(key)
    report(f"a key's effect: {spread(page.evaluate('delays'))}")
    ed.saved()

    report(f"confirming a unit: {spread([decide(1) for _ in range(150)])}")
    report(f"overriding a unit: {spread([decide(1, 'x') for _ in range(100)])}")
    report(f"confirming a line of 8: {spread([decide(8) for _ in range(100)])}")

    opened, screens = [], text.screens.count()
    for _ in range(30):
        keep_busy()
        page.goto(f"{page.url.partition('?')[0]}?screen={chance.randrange(screens) + 1}")
        opened.append(
            page.evaluate("performance.getEntriesByType('navigation')[0].domContentLoadedEventEnd")
        )
    report(f"opening a page, until it takes keys: {spread(opened)}")

    commonest = text.readings.undecided().values("key").annotate(n=Count("pk")).latest("n")
    same = text.readings.undecided().filter(key=commonest["key"]).order_by("start")
    first, times, undone = same.first(), [], []
    choices = [
        Choice(token, token, first.form)
        for token in same.values_list("pk", flat=True)[:OCCURRENCES]
    ]
    for _ in range(3):
        action = uuid.uuid4()
        times.append(send(Decide, action, choices=choices, method="occurrences"))
        undone.append(send(Undo, target=action))
    report(f"deciding {len(choices)} occurrences: {max(times):.0f} ms at most of 3")
    report(f"undoing that: {max(undone):.0f} ms")
    report(f"the concordance of {commonest['n']}: {get(f'occurrences/?token={first.pk}'):.0f} ms")
    for tool in (
        "work/",
        "consistency/",
        "find/?word=kereszt",
        "threshold/",
        f"unit/?token={first.pk}",
        "?place=9000",
    ):
        report(f"{tool} {get(tool):.0f} ms")
    took = send(Accept, threshold=0.99, revision=Text.objects.get().revision)
    report(f"accepting {Text.objects.get().accepted} units: {took / 1000:.1f} s")
    page.close()
