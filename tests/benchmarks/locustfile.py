"""Editors for Locust. Each makes the requests that the page makes for one decision a second.

`editor_load.py` runs this, and writes the file of logins and units that it reads.
"""

import json
import os
import random
import time
import uuid
from pathlib import Path
from urllib.parse import urlencode

from locust import FastHttpUser, events, task

PLAN = json.loads(Path(os.environ["ANTIKVA_LOAD_PLAN"]).read_text("utf-8"))
OVERRIDDEN = 0.1
DECISIONS_PER_BOOKMARK = 10
SECONDS_PER_POLL = 2
ACKNOWLEDGED = []


class Editor(FastHttpUser):
    def wait_time(self):
        """Each keeps a beat of their own. `constant_pacing` would put all on the same instant."""
        self.due += 1
        return max(self.due - time.monotonic(), 0)

    def on_start(self):
        own = PLAN["editors"].pop()
        self.url, self.headers, self.revision = own["url"], own["headers"], own["revision"]
        self.units = iter(own["units"])
        self.chance = random.Random(len(PLAN["editors"]))
        self.unit, self.unpolled = next(self.units), self.chance.randrange(SECONDS_PER_POLL)
        time.sleep(self.chance.random())
        self.due = time.monotonic()

    def get(self, name, **query):
        address = f"{self.url}{name}/?{urlencode(query)}"
        return self.client.get(address, name=name, headers=self.headers)

    def post(self, name, body, content_type):
        headers = self.headers | {"Content-Type": content_type}
        return self.client.post(f"{self.url}{name}/", body, name=name, headers=headers)

    @task
    def decide(self):
        unit, self.unit = self.unit, next(self.units)
        overrides = self.chance.random() < OVERRIDDEN
        seen = {"proposed": unit["form"], "rank": None if overrides else 1, "model_version": 0}
        form = unit["form"] + "k" * overrides
        choice = {"first": unit["first"], "last": unit["last"], "form": form, "seen": seen}
        command = {"kind": "decide", "id": str(uuid.uuid4()), "choices": [choice]}
        answer = self.post("act", json.dumps(command), "application/json")
        if answer.status_code == 200 and answer.json()["done"]:
            ACKNOWLEDGED.append(command["id"])
        self.unpolled += 1
        if overrides or self.unpolled >= SECONDS_PER_POLL:
            lines = self.get("changes", screen=unit["screen"], since=self.revision)
            self.revision = (lines.headers or {}).get("Antikva-Revision", self.revision)
            self.unpolled = 0
        if self.chance.randrange(DECISIONS_PER_BOOKMARK) == 0:
            self.post("bookmark", f"token={unit['first']}", "application/x-www-form-urlencoded")
        if PLAN["panel"]:
            self.get("unit", token=self.unit["first"])
            self.get("explanation", original=self.unit["original"], form=self.unit["form"])


@events.quit.add_listener
def say_what_was_acknowledged(**_):
    Path(os.environ["ANTIKVA_LOAD_PLAN"]).write_text(json.dumps(ACKNOWLEDGED))
