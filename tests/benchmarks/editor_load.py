"""Many editors at once, while a text of 240,000 words is normalized. Needs `locust` on PATH.

ANTIKVA_LOAD lists the crowds to try. A `+` adds the side panel's two requests to each decision.
"""

import csv
import json
import os
import subprocess
import threading
from bisect import bisect_right
from pathlib import Path
from urllib.request import Request, urlopen

from django.db import connection

from antikva.jobs import queue
from antikva.jobs.models import Kind, Priority
from antikva.projects.models import Role
from antikva.proofreading.models import Decision
from antikva.texts import uploads
from tests.building import person, wait_for_jobs
from tests.faults.editors import headers_of

SECONDS = int(os.environ.get("ANTIKVA_LOAD_SECONDS", "30"))
TEXTS, WORDS, LONG_TEXT = 10, 10_000, 240_000


def seats(texts, headers):
    """Each editor gets a stretch of undecided units, in a text shared with a tenth of the rest."""
    for n, text in enumerate(texts):
        text.refresh_from_db()
        screens = list(text.screens.order_by("number").values_list("start", flat=True))
        ids = dict(text.tokens.values_list("position", "pk"))
        units = [
            {"first": r.pk, "last": ids[r.stop - 1], "original": r.original, "form": r.form}
            | {"screen": bisect_right(screens, r.start)}
            for r in text.readings.undecided().order_by("start")
        ]
        sharing = headers[n :: len(texts)]
        for m, own in enumerate(sharing):
            stretch = units[m * len(units) // len(sharing) :][: SECONDS + 20]
            place = {"url": f"/texts/{text.pk}/", "revision": text.revision}
            yield place | {"headers": own, "units": stretch}


def keep_normalizing(text, stopping):
    while not stopping.wait(0.5):
        text.refresh_from_db()
        ranking = text.jobs.unfinished().filter(kind__in=[Kind.RANK, Kind.NORMALIZE])
        if text.is_ready and ranking.count() < 3:
            queue.enqueue(Kind.NORMALIZE, text.project_id, text.pk, priority=Priority.NEW_TEXT)
    connection.close()


def test_a_crowd_of_editors(server, admin, project, take_words, report, tmp_path):
    usual = "50,50+,75,100" if connection.vendor == "postgresql" else "10+,50,50+,75,100"
    crowds = os.environ.get("ANTIKVA_LOAD", usual).split(",")
    most = max(int(crowd.rstrip("+")) for crowd in crowds)
    headers = [headers_of(person(f"szerk{n}", project, Role.EDITOR)) for n in range(most)]
    texts = [
        uploads.add_text(project, take_words(WORDS), by=admin, title=str(n)) for n in range(TEXTS)
    ]
    wait_for_jobs(600)
    # The web server loads the model on its first explanation.
    for text in texts:
        first = f"{server.url}/texts/{text.pk}/explanation/?original=az&form=az"
        urlopen(Request(first, headers=headers[0])).close()
    long_text = uploads.add_text(project, take_words(LONG_TEXT), by=admin, title="Hosszú")

    stopping, plan = threading.Event(), tmp_path / "plan.json"
    threading.Thread(target=keep_normalizing, args=[long_text, stopping], daemon=True).start()
    try:
        for crowd in crowds:
            size = int(crowd.rstrip("+"))
            editors = list(seats(texts, headers[:size]))
            plan.write_text(json.dumps({"editors": editors, "panel": "+" in crowd}), "utf-8")
            locust = ["locust", "-f", Path(__file__).with_name("locustfile.py"), "--headless"]
            locust += [f"-u{size}", f"-r{size}", f"-t{SECONDS}", f"-H{server.url}", "-s10"]
            locust += ["--csv", tmp_path / "load", "--only-summary", "--loglevel=ERROR"]
            variables = os.environ | {"ANTIKVA_LOAD_PLAN": str(plan)}
            subprocess.run(locust, env=variables, capture_output=True, timeout=SECONDS + 60)
            with (tmp_path / "load_stats.csv").open(encoding="utf-8") as file:
                rows = {row["Name"]: row for row in csv.DictReader(file)}
            act, every = rows["act"], rows["Aggregated"]
            others = ", ".join(f"{n} {row['95%']}" for n, row in rows.items() if n != "act")
            report(
                f"{crowd} editors: {float(act['Requests/s']):.0f} decisions a second, median"
                f" {act['50%']} ms, p95 {act['95%']} ms; {every['Failure Count']} errors"
                f" in {every['Request Count']} requests; other p95: {others}"
            )
            # Locust may hang up on its last requests, which are then stored unacknowledged.
            acknowledged = json.loads(plan.read_text())
            stored = Decision.objects.filter(action__in=acknowledged).values_list("action")
            assert sorted(str(action) for (action,) in stored) == sorted(acknowledged) != []
    finally:
        stopping.set()
        long_text.jobs.all().delete()
