"""Searching 2.4 million words in 1,030 texts, as a browser asks for it over HTTP.

A third of the words are the training prints, as the engine normalizes them. The rest are modern
novels that each printer respells by chance, so that the vocabulary grows as a real corpus's would.
"""

import gzip
import random
import re
import statistics
import time
import urllib.request
from itertools import chain
from urllib.parse import urlencode

from django.conf import settings
from django.db import connection, transaction
from django.test import Client

from antikva import bulk
from antikva.jobs import queue
from antikva.jobs.models import Kind, Priority
from antikva.search.models import Term
from antikva.texts import tokens as stored
from antikva.texts.models import Reading, State, Text
from normalizer.adaptation import adapt
from normalizer.engine import Normalizer
from normalizer.formats.document import Document
from normalizer.model import Model
from normalizer.tokens import Kind as TokenKind
from tests import building

TEXTS, WORDS_EACH = 1030, 2330
HABITS = [("ö", "ew"), ("ő", "oͤ"), ("s", "ſ"), ("v", "u"), ("k", "c"), ("j", "y"), ("á", "a"),
          ("é", "e"), ("ü", "w"), ("z", "ʒ"), ("t", "th")]  # fmt: skip
SEARCHES = {
    "a word or a phrase (200 ms)": [
        ("", {"q": "világosság"}),
        ("", {"q": "a"}),
        ("", {"q": "a", "order": "right"}),
        ("", {"q": "és", "order": "left"}),
        ("", {"q": "és a", "order": "right"}),
        ("", {"q": "a és"}),
        ("", {"q": "az isten", "layer": "original", "unaccented": "on"}),
        ("", {"q": "hogy", "checked": "yes", "since": 1540, "until": 1570, "page": 50}),
    ],
    "wildcards, variants and lists (1 s)": [
        ("", {"q": "meg*"}),
        ("", {"q": "*ség", "order": "hit"}),
        ("", {"q": "*t", "order": "left"}),
        ("", {"q": "*ö*", "layer": "original"}),
        ("", {"q": "az * k?r*"}),
        ("variants/", {"q": "és"}),
        ("variants/", {"q": "ö", "of": "letter"}),
        ("variants/", {"q": "e", "of": "letter"}),
        ("frequencies/", {}),
        ("frequencies/", {"layer": "original", "checked": "no"}),
        ("frequencies/", {"sort": "alphabet"}),
        ("glossary/", {}),
    ],
    "refusals": [("", {"q": "*"}), ("", {"q": "*e*|*a*", "layer": "original"})],
}


def passages(lines):
    held, count = [], 0
    for line in lines:
        held.append(line.strip())
        if (count := count + len(line.split())) >= WORDS_EACH:
            yield "\n".join(held)
            held, count = [], 0


def real_texts(shared):
    model = Model.load()
    for file in sorted((shared / "data/prints/train").glob("*.tsv")):
        originals = (line.split("\t")[0] for line in file.read_text("utf-8").splitlines())
        documents = list(map(Document.from_text, passages(originals)))
        engine = Normalizer(model, adapt(model, documents[0].tokens))
        for document in documents:
            units = engine.units(document.tokens, top=1)
            yield document, [(unit.start, unit.stop, unit.candidates[0].text) for unit in units]


def respelt_texts(shared, chance):
    with gzip.open(shared / "data/modern/novels-elte.txt.gz", "rt", encoding="utf-8") as lines:
        for passage in passages(lines):
            modern, habits = Document.from_text(passage), chance.sample(HABITS, 4)
            printed = []
            for token in modern.tokens:
                word = token.text
                for new, old in habits if token.kind is TokenKind.WORD else ():
                    word = word.replace(new, old) if chance.random() < 0.8 else word
                printed.append(token._replace(text=word))
            forms = [(at, at + 1, token.text) for at, token in enumerate(modern.tokens)]
            yield Document(passage, printed), forms


def build(project, shared):
    """Tokens and readings are written straight to the database, with no proposals behind them."""
    chance, words = random.Random(1527), 0
    printers = [project.printers.create(name=f"Nyomdász {n}") for n in range(25)]
    for document, units in chain(real_texts(shared), respelt_texts(shared, chance)):
        if words >= TEXTS * WORDS_EACH:
            break
        source = project.prints.create(
            rmny=str(words // WORDS_EACH + 1),
            year=chance.randint(1527, 1576),
            printer=chance.choice(printers),
            place=f"Város {chance.randrange(12)}",
            authors=[f"Szerző {chance.randrange(50)}"],
            genre=f"Műfaj {chance.randrange(8)}",
        )
        with transaction.atomic():
            text = project.texts.create(print=source, title=f"Szöveg {source.rmny}")
            stored.store(text, document)
            ids = list(text.tokens.order_by("position").values_list("pk", flat=True))
            state, rows = int(chance.choice([State.UNDECIDED, State.CONFIRMED])), []
            for start, stop, form in units:
                original = " ".join(token.text for token in document.tokens[start:stop])
                said = original, original.lower()[:200], form, form.lower()[:200], ""
                rows.append((ids[start], text.pk, start, stop, True, *said, state, 0, 1.0, 1))
            columns = "token_id text_id start stop is_word original key form form_key lesson"
            bulk.insert(Reading, f"{columns} state marks p revision".split(), rows)
            Text.objects.filter(pk=text.pk).update(covered=len(ids))
        words += sum(token.kind <= TokenKind.NUMBER for token in document.tokens)


def measure(url, user, project, report, decide):
    client = Client()
    client.force_login(user)
    name = settings.SESSION_COOKIE_NAME
    headers = {"Cookie": f"{name}={client.cookies[name].value}"}

    def fetch(page, query):
        address = f"{url}/projects/{project.pk}/search/{page}?{urlencode(query)}"
        started = time.perf_counter()
        with urllib.request.urlopen(urllib.request.Request(address, headers=headers)) as answer:
            html = answer.read().decode()
        said = re.search(r'<strong>([^<]*\d[^<]*)</strong> ·|role="alert">([^<]*)', html)
        return 1000 * (time.perf_counter() - started), said and (said[1] or said[2])[:50]

    report(f"The first search after a start: {fetch('', {'q': 'isten'})[0]:.0f} ms")
    for kind, searches in SEARCHES.items():
        report(kind)
        for page, query in searches:
            times, found = zip(*(fetch(page, query) for _ in range(5)), strict=True)
            asked = f"{page}{' '.join(f'{k}={v}' for k, v in query.items())}"
            figures = f"median {statistics.median(times):4.0f} ms, first {times[0]:4.0f} ms"
            report(f"  {figures}  {asked}: {found[0]}")
    times = []
    for text in project.texts.order_by("pk")[:5]:
        decide(text, word := f"újszó{'x' * len(times)}")
        took, found = fetch("", {"q": word})
        assert found == "1 hit"
        times.append(took)
    report(f"A search right after a decision: median {statistics.median(times):.0f} ms")


def rewrite_a_word(text, form):
    with Text.writing(text.pk) as locked:
        text.readings.filter(start=0).update(form=form, revision=locked.revision)


def test_search_speed(start_server, project, admin, shared, report):
    build(project, shared)
    started = time.perf_counter()
    queue.enqueue(Kind.INDEX, project.pk, priority=Priority.BACKGROUND)
    building.run_jobs()
    report(f"Indexing all: {time.perf_counter() - started:.0f} s, {Term.objects.count()} terms")
    if connection.vendor == "postgresql":
        connection.cursor().execute("VACUUM ANALYZE")  # As autovacuum would have, by then.
    measure(start_server("--workers", "0").url, admin, project, report, rewrite_a_word)
