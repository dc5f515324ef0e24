"""The dashboard of 2.4 million words in 1,044 texts, nine tenths of them decided over two years.

Tokens and decisions are inserted in bulk. Each opening follows a new decision.
"""

import random
import statistics
import uuid
from datetime import timedelta

import pytest
from django.db import connection, transaction
from django.utils import timezone

from antikva import bulk
from antikva.dashboard import summaries
from antikva.dashboard.models import Correction
from antikva.projects.models import Role
from antikva.proofreading import decisions
from antikva.proofreading.models import Action, CurrentDecision, Decision
from antikva.texts.models import Print, Text, Token
from tests.building import PASSWORD, decide, person, proposed_text

TEXTS, WORDS, LINE = 1044, 2300, 10
DAYS, VERSIONS, PEOPLE, PRINTERS = 730, 300, 12, 20
WRONG = 0.08
PAINTED = """() => new Promise((done) =>
  requestAnimationFrame(() => setTimeout(() => done(performance.now()))))"""


def insert(model, count, **columns):
    """A column is a list or one value for all. Those left out get their defaults."""
    for field in model._meta.concrete_fields:
        if field.attname not in columns and not field.primary_key:
            columns[field.attname] = field.get_db_prep_save(field.get_default(), connection)
    values = (each if isinstance(each, list) else [each] * count for each in columns.values())
    bulk.insert(model, list(columns), list(zip(*values, strict=True)))


def fill(project, words):
    chance = random.Random(1)
    people = [person(f"editor{n}", project, Role.EDITOR).pk for n in range(PEOPLE)]
    printers = [project.printers.create(name=f"Printer {n}") for n in range(PRINTERS)]
    for number in range(TEXTS):
        decided = WORDS if number < 0.9 * TEXTS else 0
        source = Print.objects.create(project=project, printer=chance.choice(printers))
        totals = dict.fromkeys(["token_count", "covered", "units"], WORDS)
        text = Text.objects.create(
            project=project, print=source, title=f"Text {number}", checked=decided, **totals
        )
        start = chance.randrange(len(words) - WORDS)
        own, places = words[start : start + WORDS], list(range(WORDS))
        token_ids = [number * WORDS + at + 10**6 for at in places]
        place = dict.fromkeys(["position", "offset", "line", "page_line"], places)
        insert(Token, WORDS, id=token_ids, text_id=text.pk, transcription=own, kind=0, **place)
        if decided:
            decide_all(text, own, token_ids, chance.sample(people, 2), number / TEXTS / 0.9, chance)


def decide_all(text, words, token_ids, people, when, chance):
    def stored(name, value):
        return Action._meta.get_field(name).get_db_prep_value(value, connection)

    lines, began = WORDS // LINE, timezone.now() - timedelta(3 + DAYS * (1 - when))
    actions = [stored("id", uuid.uuid4()) for _ in range(lines)]
    times = [stored("created_at", began + timedelta(3 * n / lines)) for n in range(lines)]
    authors = [people[2 * n // lines] for n in range(lines)]
    insert(Action, lines, id=actions, text_id=text.pk, author_id=authors, created_at=times)
    ranks = [chance.choice([2, 3, None]) if chance.random() < WRONG else 1 for _ in words]
    rows = [
        (
            *(token, actions[at // LINE], text.pk, token, 1, True, word, word + "x" * (rank != 1)),
            *(0, "line", word, rank, int(VERSIONS * when) + 2 * at // WORDS, "[]", True),
        )
        for at, (token, word, rank) in enumerate(zip(token_ids, words, ranks, strict=True))
    ]
    bulk.insert(Decision, ["id", *decisions.COLUMNS], rows)
    insert(CurrentDecision, WORDS, token_id=token_ids, decision_id=token_ids, back=0)
    Text.objects.filter(pk=text.pk).update(revision=1, edited=1)


@pytest.fixture
def live(transactional_db, project, take_words, report):
    """Fills the project, and gives a text in which work goes on."""
    text = proposed_text(project, "vala " * WORDS)
    with transaction.atomic():
        fill(project, take_words(400_000).decode().split())
    summaries.summarize_all(project.pk)
    report(f"{Decision.objects.count()} decisions, {Correction.objects.count()} corrections")
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":  # As it would have done by itself in two years.
            cursor.execute("VACUUM ANALYZE")
    return text


def test_a_large_project(live, start_server, admin, project, new_context, report):
    # Workers would index and rank texts that were made only for the dashboard.
    url = f"{start_server('--workers', '0').url}/projects/{project.pk}/dashboard/"
    page = new_context().new_page()
    page.goto(url)
    for name, value in {"username": admin.username, "password": PASSWORD}.items():
        page.fill(f"[name={name}]", value)
    page.get_by_role("button", name="Log in").click()
    year_ago, position = timezone.localdate() - timedelta(365), 0
    for name, query in {
        "the whole project": "",
        "a printer": f"printer={project.printers.first().pk}",
        "a person": f"person={project.memberships.last().user_id}",
        "the last year": f"since={year_ago}",
    }.items():
        replies, painted = [], []
        for _ in range(9):
            decide(live, admin, position := position + 1, "vala")
            page.goto(f"{url}?{query}")
            painted.append(page.evaluate(PAINTED))
            replies.append(
                page.evaluate("performance.getEntriesByType('navigation')[0].responseEnd")
            )
        assert page.evaluate("Object.keys(Chart.instances).length") == 6
        reply, drawn = map(statistics.median, (replies, painted))
        report(f"{name}: reply {reply:.0f} ms, charts drawn {drawn:.0f} ms (medians of 9)")
    page.close()
