"""Does the model get better with every correction?

A project starts from a model that never saw one print. An editor's gold decisions on that print's
training passages go in as the browser sends them, and real workers re-estimate and re-rank. The
error rate is measured on the exported dev passages, in which nothing is ever decided.
"""

import importlib.util
import time
import uuid
from itertools import islice

import msgspec
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from antikva.exchange import exports
from antikva.proofreading.commands import Decide
from antikva.texts import uploads
from normalizer.alignment import passages
from normalizer.formats import pairs
from tests.benchmarks.left_out import left_out_model
from tests.building import choice, wait_for_jobs

STEPS = [0, 250, 1000, 5000]
PRINTS = ["heltai-1565", "karoli-1590", "kaldi-1626", "sylvester-1541", "pesti-1536"]
VERSES = 400
# In points of the error rate: about ten words in a dev set, which any new count may flip.
NOISE = 0.1


def gold_units(verses):
    """Each unit's verse, its start and stop in the whole text, and its form."""
    offset = 0
    for number, passage in enumerate(passages.align(verses)):
        for start, stop, form in passage.units:
            yield number, offset + start, offset + stop, form
        offset += len(passage.tokens)


def feed(client, text, units):
    """A verse a request."""
    by_verse = {}
    for verse, start, stop, form in units:
        by_verse.setdefault(verse, []).append(choice(text, start, form, stop))
    for choices in by_verse.values():
        body = msgspec.json.encode(Decide(uuid.uuid4(), choices, "line"))
        reply = client.post(f"/texts/{text.pk}/act/", body, "application/json")
        assert reply.json()["done"] == len(choices)


@pytest.fixture
def scorer(shared):
    spec = importlib.util.spec_from_file_location("score", shared / "tools/score.py")
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    return module


@pytest.mark.parametrize("left_out", ["heltai-1565", "sylvester-1541"])
def test_errors_fall(server, admin_client, admin, project, shared, scorer, report, left_out):
    def read(part, name):
        return pairs.read((shared / f"data/prints/{part}/{name}.tsv").read_bytes())

    def add(verses, name):
        data = "\n".join(original for original, _ in verses).encode()
        return uploads.add_text(project, data, by=admin, title=name, printer=name)

    def error_rate(name):
        texts[name].refresh_from_db()
        lines = exports.write(texts[name], "text").decode().splitlines()
        return scorer.word_error_rate([normalized for _, normalized in dev[name]], lines)

    model = SimpleUploadedFile("model.zip", (left_out_model(left_out) / "model.zip").read_bytes())
    admin_client.post(f"/projects/{project.pk}/model/own/", {"files": model})
    assert project.ownmodel
    verses = read("train", left_out)[:VERSES]
    proofread, units = add(verses, left_out), gold_units(verses)
    dev = {name: read("dev", name) for name in PRINTS}
    texts = {name: add(dev[name], name) for name in PRINTS}
    wait_for_jobs(900)

    rates = []
    for decided, step in zip([0, *STEPS], STEPS, strict=False):
        feed(admin_client, proofread, islice(units, step - decided))
        started = time.perf_counter()
        if step:
            admin_client.post(f"/projects/{project.pk}/reestimate/")
            wait_for_jobs(900)
        took = time.perf_counter() - started
        proofread.refresh_from_db()
        assert proofread.decisions.count() == step
        rates.append({name: error_rate(name) for name in PRINTS})
        figures = ", ".join(f"{name} {rate:.2f}%" for name, rate in rates[-1].items())
        report(f"without {left_out}, after {step} decisions ({took:.0f} s): {figures}")
    for version in project.versions.order_by("number"):
        trial = f"{version.right} against {version.rival_right} of {version.held_out}"
        report(f"version {version.number}, from {version.units_learnt} units: {trial}")

    own = [each.pop(left_out) for each in rates]
    assert own == sorted(set(own), reverse=True)
    assert all(each[name] <= rates[0][name] + NOISE for each in rates for name in each)
