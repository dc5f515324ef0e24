"""Random searches of random texts, against reading those texts word by word."""

import random
import unicodedata
from collections import Counter
from fnmatch import fnmatchcase
from typing import NamedTuple

import pytest

from antikva.catalogue.alphabet import sort_key
from antikva.search import shelf, views
from antikva.search.lexicon import Lexicon
from antikva.texts.models import CHECKED
from tests.building import decide, undo
from tests.catalogue.pages import catalogued

PIECES = [
    *["az", "Az", "az", "és", "cukor", "csak", "öl", "olt", "ŐK", "ők", "kor", "kór", ",", "."],
    *["{fwl>föl .6}", "{Fwl>Fül .6}", "{ewk>ők .9}", "{vr>Úr .9}", "{vr>úr .9}", "{es>és .9}"],
    *["{meg vagyon>megvagyon .8}", "{vesdel>vesd el .8}"],
]
FORMS = ["föl", "Öl", "csak az", "", "új", "Őket,"]


class Word(NamedTuple):
    text: str
    token: int
    is_checked: bool


def words_of(text, layer):
    return [
        Word(word, reading.token_id, reading.state in CHECKED)
        for reading in text.readings.order_by("start")
        for each in (reading.original if layer else reading.form).split()
        if (word := each.strip(",."))
    ]


def scan(texts, q, layer, case, unaccented, checked, since, order):
    def folded(word):
        letters = unicodedata.normalize("NFD", word) if unaccented else word
        kept = "".join(c for c in letters if not unicodedata.combining(c))
        return kept if case else kept.lower()

    def fits(word, pattern):
        return any(fnmatchcase(folded(word.text), folded(each)) for each in pattern.split("|"))

    patterns, found = q.split(), []
    for text in sorted(texts, key=lambda text: text.print.year):
        words = words_of(text, layer) if text.print.year >= since else []
        for at in range(len(words) - len(patterns) + 1):
            hit = words[at : at + len(patterns)]
            is_checked = all(word.is_checked for word in hit)
            if all(map(fits, hit, patterns, strict=True)) and checked in (
                "",
                "yes" if is_checked else "no",
            ):
                sides = {"left": words[:at][::-1], "right": words[at + len(patterns) :], "": []}
                found.append(([sort_key(w.text.lower()) for w in sides[order][:5]], hit[0].token))
    return [token for _, token in sorted(found, key=lambda each: each[0])]


def random_query(chance, texts):
    def pattern(word):
        cut = chance.randrange(len(word)) + 1
        wild = f"{word[:cut]}*", f"*{word[-cut:]}", f"?{word[1:]}", f"*{word[cut - 1]}*"
        return chance.choice([word, word, word.upper(), f"{word}|kor", *wild])

    layer = chance.choice(["", "original"])
    words = words_of(chance.choice(texts), layer)
    at = chance.randrange(len(words) - 3)
    phrase = [pattern(word.text) for word in words[at : at + chance.choice([1, 1, 2, 3])]]
    if len(phrase) == 3:
        phrase[1] = "*"
    return {
        "q": " ".join(phrase),
        "layer": layer,
        "case": chance.choice(["", "on"]),
        "unaccented": chance.choice(["", "on"]),
        "checked": chance.choice(["", "", "", "yes", "no"]),
        "since": chance.choice([1500, 1500, 1550]),
        "order": chance.choice(["", "left", "right"]),
    }


@pytest.fixture
def texts(project, proposed):
    chance, made = random.Random(1527), []
    for year in 1565, 1536, 1576:
        made.append(proposed(" ".join(chance.choices(PIECES, k=80))))
        catalogued(project, made[-1], year=year)
        made[-1].refresh_from_db()
    return made


def test_hits_and_their_order_while_people_decide(texts, project, editor, rows):
    chance, total = random.Random(1576), 0
    for _ in range(40):
        text = chance.choice(texts)
        unit = chance.choice(list(text.readings.filter(is_word=True).order_by("start")))
        stop = chance.choice([unit.stop, unit.start + 1, min(unit.stop + 1, text.token_count)])
        action = decide(text, editor, unit.start, chance.choice(FORMS), stop)
        if chance.random() < 0.2:
            rows(q="az")
            undo(text, editor, action)
        # A search must be right from what it holds, from what is stored, and from neither.
        if chance.random() < 0.3:
            shelf.store(text, Lexicon(project.pk))
        if chance.random() < 0.2:
            shelf.forget_words()
        for query in (random_query(chance, texts) for _ in range(3)):
            found = [int(row["Link"].partition("token=")[2]) for row in rows(**query)]
            assert found == scan(texts, **query), query
            total += len(found)
    assert total > 500


def test_pages_follow_on_from_each_other(texts, admin_client, path, monkeypatch):
    monkeypatch.setattr(views, "HITS_PER_PAGE", 17)
    query = {
        "q": "??*",
        "layer": "",
        "case": "",
        "unaccented": "",
        "checked": "",
        "since": 1500,
        "order": "left",
    }
    expected, found = scan(texts, **query), []
    for number in range(1, len(expected) // 17 + 1):
        page = admin_client.get(path, {**query, "page": number}).context["page"]
        found += [hit.unit.token_id for hit in page]
    assert found == expected[: len(found)]
    assert len(found) > 150


@pytest.mark.parametrize("layer", ["", "original"])
def test_frequencies(texts, rows, layer):
    counted = Counter(word.text.lower() for text in texts for word in words_of(text, layer))
    expected = sorted(counted.items(), key=lambda each: (-each[1], sort_key(each[0])))
    found = rows("frequencies/", layer=layer)
    assert [(row["Word form"], int(row["Count"])) for row in found] == expected
    assert float(found[0]["Per 10,000 words"]) == round(1e4 * expected[0][1] / counted.total(), 2)
