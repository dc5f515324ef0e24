"""Chromium against a real server and worker, which share the tests' database."""

import shutil
from pathlib import Path

import pytest
from django.conf import settings
from django.test import Client
from playwright.sync_api import expect

from tests import building
from tests.browser import editing
from tests.servers import Server

expect.set_options(timeout=15_000)


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args, playwright):
    found = next(
        filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
    )
    if not found and not Path(playwright.chromium.executable_path).exists():
        pytest.skip("Chromium is not installed")
    return {**browser_type_launch_args, "executable_path": found}


@pytest.fixture(scope="session")
def browser_context_args(browser_context_args):
    return {**browser_context_args, "viewport": {"width": 1280, "height": 720}}


@pytest.fixture(scope="module")
def _server(django_db_setup, django_db_blocker):
    server = Server().start()
    yield server
    server.stop()


@pytest.fixture
def server(transactional_db, _server):
    """One server for each test module. A test may stop it; it is started again."""
    if not _server.process:
        _server.start()
    yield _server
    if _server.process:
        building.wait_for_jobs()


@pytest.fixture
def visit(server, new_context):
    """Open a path as a person, in a browser of their own. A script error fails the test."""
    errors = []

    def visit(user, path, **options):
        client = Client()
        client.force_login(user)
        context = new_context(**{"locale": "en-GB", **options})
        name = settings.SESSION_COOKIE_NAME
        context.add_cookies(
            [{"name": name, "value": client.cookies[name].value, "url": server.url}]
        )
        context.on("weberror", lambda error: errors.append(str(error.error)))
        context.on(
            "console", lambda said: "Security Policy" in said.text and errors.append(said.text)
        )
        context.on(
            "request", lambda sent: sent.url.startswith(server.url) or errors.append(sent.url)
        )
        page = context.new_page()
        page.goto(server.url + path)
        return page

    yield visit
    assert not errors


@pytest.fixture
def text(server, proposed):
    return proposed(editing.TEXT)


@pytest.fixture
def open_editor(visit, editor):
    return lambda text, user=editor, **options: editing.Editor(
        visit(user, f"/texts/{text.pk}/", **options)
    )
