import io
import json
import zipfile
from itertools import product

import pytest

from normalizer.api import normalize_text
from normalizer.errors import InputError
from normalizer.evaluation import evaluate
from normalizer.formats import pairs
from normalizer.model import BASE_MODEL, MODEL_FILE, Model
from normalizer.training.train import train


@pytest.fixture(scope="module")
def invented():
    """A language of its own, whose printer writes *ph* for *f* and sets the prefix *zu* apart."""
    words = ["".join(letters) for letters in product("fklm", "aio", "fnt", "aeu")]
    lines = [(words[i], f"zu{words[i * 5 % 107]}", words[i * 7 % 107]) for i in range(107)]
    modern = [" ".join(line) for line in lines]
    return train([[(line.replace("f", "ph").replace("zu", "zu "), line) for line in modern]])


def test_learns_spelling_and_joins_from_passages(invented):
    assert normalize_text("lophi zu phaphu phunta", invented) == "lofi zufafu funta"


def test_learns_german_from_words(shared):
    german = pairs.read((shared / "data/wordpairs/german-ridges.train.tsv").read_bytes())
    model = train([german[:3000]], words=True)
    # Looking the words up errs on 36%.
    assert evaluate(model, german[3000:5000], words=True).error_rate < 28


def test_one_pair_is_enough_and_none_is_refused():
    assert normalize_text("vylag", train([[("vylag", "világ")]])) == "világ"
    with pytest.raises(InputError, match="pairs"):
        train([[("...", "!")]])


def test_a_saved_model_is_the_same(invented, tmp_path):
    invented.save(tmp_path)
    loaded = Model.load(tmp_path)
    assert loaded.hash == invented.hash
    assert normalize_text("lophi zu phaphu phunta", loaded) == "lofi zufafu funta"


def rewritten(data, name, change):
    result = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(result, "w") as new:
        for member in old.namelist():
            new.writestr(member, change(old.read(member)) if member == name else old.read(member))
    return result.getvalue()


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_a_damaged_model_is_refused_or_harmless(invented):
    """Kernels check no bounds, so a wrong index that got through would crash the process."""
    with pytest.raises(InputError, match="damaged"):
        Model.from_bytes(invented.data[:-100])
    refused = 0
    for name in zipfile.ZipFile(io.BytesIO(invented.data)).namelist():
        for change in (lambda data: data[:-1]), (lambda data: b"\x7f" * len(data)):
            try:
                normalize_text(
                    "zu phaphu", Model.from_bytes(rewritten(invented.data, name, change))
                )
            except InputError:
                refused += 1
    assert refused > 40


def test_a_newer_format_is_named(invented):
    def newer(outline):
        return json.dumps(json.loads(outline) | {"format": 99})

    with pytest.raises(InputError, match="99"):
        Model.from_bytes(rewritten(invented.data, "outline.json", newer))


def test_the_base_model_is_within_its_limit():
    assert (BASE_MODEL / MODEL_FILE).stat().st_size <= 25_000_000
