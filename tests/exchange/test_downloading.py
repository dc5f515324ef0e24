import io
import json
import zipfile

import pytest

from antikva.exchange import exports
from antikva.exchange.forms import FORMATS
from antikva.proofreading.commands import Accept
from antikva.texts.models import Mark
from normalizer.formats import files
from tests.building import decide, perform

TEXT = "[3r]\n{veſdel>vesd el .8} {meg vagyon>megvagyon .7} "
TEXT += "{fwl>föl .6|fül .3} {ſe-\ntét>sötét .5}, az"


@pytest.fixture
def text(proposed, editor):
    text = proposed(TEXT, title='=Próba "<&>')
    decide(text, editor, 1, "vesd el")
    decide(text, editor, 2, "=megvagyon", stop=4, marks=Mark.UNCERTAIN)
    decide(text, editor, 5, "setét", stop=7)
    perform(text, editor, Accept, threshold=0.99, revision=text.revision)
    return text


def test_every_format_is_offered_and_the_page_counts_what_is_unchecked(anna, text):
    assert FORMATS.keys() == files.FORMATS.keys()
    assert all(anna.download(format, text).content for format in FORMATS)
    page = anna.client.get(f"/projects/{text.project_id}/download/?text={text.pk}")
    assert 'data-units="5" data-unchecked="2" checked' in page.text
    assert anna.download("text", text).text == "[3r]\nvesd el =megvagyon föl setét,\naz"
    ids = text.tokens.filter(position__in=[2, 3]).order_by("position").values_list("pk", flat=True)
    assert (
        "TokenId={},{}|State=overridden|Editor=bela".format(*ids)
        in anna.download("conllu", text).text
    )
    units = [json.loads(line) for line in anna.download("jsonl", text).text.splitlines()]
    assert [[c["text"] for c in u["candidates"]] for u in units[1:3]] == [
        ["=megvagyon"],
        ["föl", "fül"],
    ]


@pytest.mark.parametrize("format", ["tei", "cora", "tsv", "xlsx"])
def test_a_download_can_be_uploaded_again_with_its_decisions_and_no_others(anna, text, format):
    back = anna.add({f"a{files.FORMATS[format].suffix}": anna.download(format, text).content})
    assert (back.imported, back.accepted, back.undecided) == (3, 1, 1)
    given, again = (exports.edition(each)[0] for each in (text, back))
    assert [token.text for token in again.tokens] == [token.text for token in given.tokens]
    assert [d._replace(state=0) for d in again.decisions] == [
        d._replace(state=0) for d in given.decisions
    ]


def test_a_large_selection_is_packed_by_a_job(anna, proposed, monkeypatch):
    monkeypatch.setattr(exports, "AT_ONCE", 2)
    texts = [proposed(words, title="../Próba") for words in ("az vr", "ez", "nem")]
    export = anna.download("text", *texts[:2]).context["export"]
    assert export.done == export.total > 0
    saved = zipfile.ZipFile(io.BytesIO(anna.client.get(f"/exports/{export.pk}/file/").getvalue()))
    found = {name: saved.read(name) for name in saved.namelist()}
    assert found == {"próba.txt": b"az vr", f"próba-{texts[1].pk}.txt": b"ez"}
