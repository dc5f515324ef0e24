"""Every URL, as every role, as a member of another project, and as a stranger."""

import importlib
from collections import Counter
from copy import deepcopy
from pathlib import Path
from types import SimpleNamespace

import pytest
from django.db import connection, transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse

from antikva.projects.models import Project, Role
from antikva.search import shelf
from tests.access.walk import Who
from tests.building import decide, person, proposed_text

# The project, its text and a word in it all have this in their names.
SECRET = "titkos"
WRITES = ("INSERT", "UPDATE", "DELETE")


def url_names(resolver, prefix=""):
    for pattern in resolver.url_patterns:
        if isinstance(pattern, URLResolver):
            yield from url_names(
                pattern, prefix + f"{pattern.namespace}:" * bool(pattern.namespace)
            )
        else:
            yield f"{prefix}{pattern.name}"


@pytest.fixture
def world(db):
    project = Project.objects.create(name=f"{SECRET} korpusz")
    people = {who: person(who.name.lower(), project, who) for who in Who if who in Role.values}
    text = proposed_text(project, f"[1r] {{fwl>föl .6|fül .3}} {SECRET} fwl", title=SECRET)
    decide(text, people[Who.EDITOR], 1, "fül")
    return SimpleNamespace(
        project=project,
        text=text,
        token=text.tokens.get(position=1),
        people=people,
        admin=people[Who.ADMIN],
        editor=people[Who.EDITOR],
    )


@pytest.fixture
def visits(world):
    files = sorted(Path(__file__).parent.glob("urls_*.py"))
    modules = [importlib.import_module(f"tests.access.{file.stem}") for file in files]
    return [visit for module in modules for visit in module.visits(world)]


def test_no_url_is_left_out(visits):
    names = Counter(url_names(get_resolver()))
    assert max(names.values()) == 1, "Each URL needs a name of its own"
    assert names.keys() == {visit.name for visit in visits}


def test_each_url_admits_exactly_those_it_should(world, visits):
    elsewhere = Project.objects.create(name="Más")
    outsiders = {
        "a stranger": (None, {Who.ANYONE}),
        "another project's admin": (person("idegen", elsewhere, Role.ADMIN), {Who.LOGGED_IN}),
        "the owner, who is no member": (person("gazda", is_owner=True), {Who.LOGGED_IN, Who.OWNER}),
    }
    members = {
        who.name: (user, {least for least in Who if least <= who})
        for who, user in world.people.items()
    }
    faults = []
    for label, (user, admitted) in (outsiders | members).items():
        client = Client(raise_request_exception=False)
        if user:
            client.force_login(user)
        for visit in visits:
            response, has_written = send(client, visit)
            to_login = response.status_code == 401 or response.get("Location", "").startswith(
                reverse("projects:login") + "?next="
            )
            if visit.who in admitted | {Who.ANYONE}:
                is_right = response.status_code < 400 and not to_login
            elif user is None:
                is_right = to_login and not has_written
            else:
                # To those outside it, a project does not exist.
                refusal = 403 if label in members or visit.who == Who.OWNER else 404
                is_right = response.status_code == refusal and not has_written
            if label in outsiders and not visit.name.endswith(":link"):
                is_right = is_right and SECRET.encode() not in response.getvalue()
            if not is_right:
                faults.append(f"{visit} as {label}: {response.status_code}")
    assert not faults, "\n".join(faults)


def send(client, visit):
    """Each request finds the same database and the same login."""
    url = reverse(visit.name, args=visit.args, query=visit.query)
    headers = {"HX-Request": "true"} if visit.htmx else {}
    cookies = deepcopy(client.cookies)
    statements = []

    def note(execute, sql, *rest):
        statements.append(sql)
        return execute(sql, *rest)

    with transaction.atomic(), connection.execute_wrapper(note):
        if visit.post is None:
            response = client.get(url, headers=headers)
        elif isinstance(visit.post, bytes):
            response = client.post(url, visit.post, "application/json", headers=headers)
        else:
            response = client.post(url, deepcopy(visit.post), headers=headers)
        if response.streaming:
            response.streaming_content = [response.getvalue()]
        transaction.set_rollback(True)
    # The terms that a search has added are gone again.
    shelf._in_memory.cache_clear()
    client.cookies = cookies
    return response, any(sql.startswith(WRITES) for sql in statements)
