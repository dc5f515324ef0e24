import uuid

import msgspec
import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from antikva.projects.models import Role
from antikva.proofreading import places, screens
from antikva.proofreading.commands import Comment, Correct, Decide
from antikva.proofreading.models import Decision
from tests.building import choice, decide, perform, person

PAGES = "elöl\n[1r]\negy\n\n{ket- toͤ>kettő .8}\n[1v] három\nnégy\n[12]\nöt"
TOOLS = [
    "",
    "changes/",
    "unit/",
    "occurrences/",
    "work/",
    "consistency/",
    "find/",
    "threshold/",
    "sample/",
]


def act(client, text, body, query=""):
    data = body if isinstance(body, bytes) else msgspec.json.encode(body)
    return client.post(f"/texts/{text.pk}/act/{query}", data, "application/json")


@pytest.mark.parametrize(
    ("place", "word"),
    [
        ("1v", "[1v]"), ("[1V]", "[1v]"), ("1v:2", "négy"), ("1r 2", "ket"), ("12", "[12]"),
        ("3", "egy"), (":7", "négy"), ("9r", None), ("99", None), ("", None), ("\x00", None),
    ],
)  # fmt: skip
def test_places_are_cited_as_people_type_them(proposed, admin, place, word):
    token = places.find(proposed(PAGES), admin, {"place": place})
    assert (token and token.transcription) == word


def test_only_changed_lines_are_sent_again(proposed, editor):
    text = proposed("egy\n{ket-\ntoͤ>kettő .8} három\nnégy")
    since = text.revision
    decide(text, editor, 1, "kettő", stop=3)
    lines = screens.lines(text, text.screens.get(), since)
    assert [[piece.state for piece in line.pieces] for line in lines] == [
        ["confirmed"],
        ["rest", "undecided"],
    ]


def test_a_text_without_line_breaks_is_paged_and_wrapped(proposed):
    text = proposed("hosszú " * 1200)
    lines = screens.lines(text, text.screens.get(number=2))
    assert text.screens.count() == 3
    assert sum(len(line.pieces) for line in lines[:-1]) == 500
    assert max(len(line.pieces) for line in lines) < 12


def test_queries_do_not_grow_with_the_page_or_the_text(proposed, admin_client):
    def queries(lines):
        text = proposed(
            "".join(f"{{meg vagyon>megvagyon .8}} ſzó{'a' * n} fwl\n" for n in range(lines))
        )
        choices = [choice(text, 4 * n + 2, "szó") for n in range(lines)]
        values = {"token": text.tokens.get(position=3).pk, "screen": 1, "word": "fwl"}
        with CaptureQueriesContext(connection) as made:
            assert act(admin_client, text, Decide(uuid.uuid4(), choices)).json()["done"] == lines
            for tool in TOOLS:
                assert admin_client.get(f"/texts/{text.pk}/{tool}", values).status_code == 200
        return len(made)

    assert queries(60) <= queries(3)


def test_users_text_stays_text(proposed, admin, admin_client):
    markup = '"><img src=x>'
    text = proposed("fwl fwl", title=markup)
    token = text.tokens.first().pk
    decide(text, admin, 0, markup)
    perform(text, admin, Comment, token=token, body=markup)
    perform(text, admin, Correct, token=token, before="fwl", after=markup)
    for tool in TOOLS:
        values = {"token": token, "screen": 1, "word": markup, "form": markup, "then": markup}
        assert "<img" not in admin_client.get(f"/texts/{text.pk}/{tool}", values).text


@pytest.mark.parametrize(
    "body", [b"", b"\xff", b'{"kind": "decide"}', b'{"kind": "vote", "id": 1}']
)
def test_a_malformed_command_is_refused(proposed, admin_client, body):
    assert act(admin_client, proposed("fwl"), body).status_code == 422


def test_malformed_queries_are_no_server_error(proposed, admin_client):
    text = proposed("fwl")
    for tool in [*TOOLS, "explanation/", "completions/"]:
        for value in ("x", "-1", "9" * 30, "\x00", "²"):
            names = ["token", "screen", "since", "word", "form", "in", "original", "typed"]
            assert (
                admin_client.get(
                    f"/texts/{text.pk}/{tool}", dict.fromkeys(names, value)
                ).status_code
                < 500
            )


def test_readers_and_other_accounts_cannot_decide(proposed, project, client, editor):
    text = proposed("fwl")
    command = Decide(uuid.uuid4(), [choice(text, 0, "fül")])
    client.force_login(person("cili", project, Role.READER))
    assert act(client, text, command).status_code == 403
    client.force_login(editor)
    assert act(client, text, command, f"?as={editor.pk + 1}").status_code == 401
    assert not Decision.objects.exists()
