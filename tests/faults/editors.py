"""Simulated editors. Like the browser's outbox, each sends a command until it is answered."""

import random
import threading
import time
import uuid
from http.client import HTTPException
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import msgspec
from django.conf import settings
from django.test import Client

from antikva.proofreading.commands import Choice, Decide, Seen

CSRF = "x" * 32


def headers_of(user):
    """What a browser sends once its person has logged in."""
    client = Client()
    client.force_login(user)
    session = client.cookies[settings.SESSION_COOKIE_NAME].value
    cookies = f"{settings.SESSION_COOKIE_NAME}={session}; {settings.CSRF_COOKIE_NAME}={CSRF}"
    return {"Cookie": cookies, "X-CSRFToken": CSRF, "HX-Request": "true"}


class Editor(threading.Thread):
    def __init__(self, server, user, text, tokens):
        """`tokens` are the positions and ids of those to decide."""
        super().__init__(daemon=True)
        self.url, self.headers = f"{server.url}/texts/{text.pk}/act/", headers_of(user)
        self.tokens, self.chance = tokens, random.Random(user.username)
        self.acknowledged = []
        # Each status but 200, and 0 for no answer.
        self.setbacks = []
        self.stopping = threading.Event()

    def run(self):
        for position, token in self.tokens:
            form = self.chance.choice(["föl", "fül"])
            choice = Choice(token, token, form, seen=Seen("föl", 1 + (form != "föl"), 0))
            command = Decide(uuid.uuid4(), [choice])
            while (status := self._send(command)) != 200:
                self.setbacks.append(status)
                if status == 401:
                    return
                time.sleep(0.2)
            self.acknowledged.append((command.id, position, form))
            if self.stopping.wait(0.15):
                return

    def _send(self, command):
        try:
            with urlopen(Request(self.url, msgspec.json.encode(command), self.headers)) as reply:
                return reply.status if msgspec.json.decode(reply.read())["done"] == 1 else 409
        except HTTPError as refusal:
            return refusal.code
        except OSError, HTTPException:
            return 0

    def finish(self):
        self.stopping.set()
        self.join(60)
        assert not self.is_alive(), self.setbacks
