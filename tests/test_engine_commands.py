"""normalize, train and evaluate, as scripts call them."""

import gc
import gzip
import json
import os
import subprocess
import sys
import unicodedata
from pathlib import Path

import pytest

from antikva import engine_commands
from normalizer.formats import files, plain
from normalizer.model import BASE_MODEL, MODEL_FILE
from tests.normalizer.formats.samples import decided, tei

VERSE = "Es az vylag uilaga, kit\nláttac: örök élet és erős hit.\n"
# No print has such a habit: here q stands for gy.
TAUGHT = "naq\tnagy\nhoq\thogy\neq\tegy\nvaq\tvagy\núq\túgy\nheq\thegy\n"


@pytest.fixture
def antikva(tmp_path, monkeypatch, capsysbinary):
    """Run a command in this process, in a folder with those files. It gives what it printed."""
    monkeypatch.chdir(tmp_path)

    def antikva(command, status=0, **contents):
        for name, content in contents.items():
            Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
        assert engine_commands.main(command.split()) == status
        out, error = capsysbinary.readouterr()
        assert not (out if status else error)
        return (error if status else out).decode()

    yield antikva
    gc.enable()


def test_standard_input_gives_utf_8_with_no_home_and_no_database(tmp_path):
    variables = {"ANTIKVA_HOME": str(tmp_path / "home"), "PYTHONIOENCODING": "ascii"}
    variables["DATABASE_URL"] = "none"
    done = subprocess.run(
        [sys.executable, "-m", "antikva", "normalize", "-"],
        input=b"Vylag uilaga\n",
        capture_output=True,
        env=os.environ | variables,
    )
    assert (done.stdout.decode(), done.stderr, done.returncode) == ("Világ világa\n", b"", 0)
    assert not (tmp_path / "home").exists()


def test_each_line_gives_one_and_a_broken_word_goes_where_it_starts(antikva):
    said = antikva("normalize a", a="nagy vi-\nlag uilaga\n\n[2r]\nvy-\nlag\n12.")
    assert said.lower().split("\n") == ["nagy világ", "világa", "", "[2r]", "világ", "", "12."]


def test_files_as_people_save_them_give_the_same_result(antikva):
    saved = [VERSE.encode(name) for name in ("utf-8-sig", "utf-16", "cp1250")]
    saved += [unicodedata.normalize("NFD", VERSE).replace("\n", "\r\n")]
    assert {antikva("normalize a", a=data) for data in saved} == {antikva("normalize a", a=VERSE)}


def test_jsonl_has_each_unit_of_words_with_its_five_best(antikva):
    assert antikva("normalize a --format jsonl -o b", a="Vylag,\nvi-\nlaga") == ""
    units = [json.loads(line) for line in Path("b").read_text("utf-8").splitlines()]
    assert [(unit["line"], unit["original"]) for unit in units] == [(1, "Vylag"), (2, "vi- laga")]
    assert units[0]["candidates"][0]["text"] == "Világ"
    odds = [candidate["p"] for candidate in units[0]["candidates"]]
    assert 1 < len(odds) <= 5 and odds == sorted(odds, reverse=True) and 0 < sum(odds) <= 1.001


def test_words_are_never_joined_across_lines(antikva):
    lines = antikva("normalize a --words", a="el\nmene\n\nvy-\nlag\n,\nuilaga\n").split("\n")
    assert [bool(line) for line in lines] == [True, True, False, True, True, True, True, False]
    assert lines[5:7] == [",", "világa"]


def test_corrections_teach_a_word_that_they_do_not_hold(antikva):
    assert "ragyog" not in antikva("normalize a", a="az nap raqog")
    assert "ragyog" in antikva("normalize a --corrections b", b=TAUGHT)


def test_a_files_decisions_are_kept_and_the_rest_stays_a_proposal(antikva):
    data = tei('<p><w norm="óra">vr</w> vy<lb break="no"/>lag ui-<pb n="2" break="no"/>laga</p>')
    assert antikva("normalize a", a=data) == "óra világ\nvilága [2]"
    antikva("normalize a --format xlsx -o b")
    assert decided(files.read(Path("b").read_bytes())) == [("vr", "óra")]


@pytest.mark.parametrize("words", ["", "--words"])
def test_a_trained_model_normalizes_and_is_scored(antikva, words):
    modern = gzip.compress(b"a nap ragyog, hogy nagy a hegy\n" * 5)
    antikva(f"train a b --out new/model --modern m {words}", a=TAUGHT * 3, b=TAUGHT, m=modern)
    assert antikva(f"normalize c --model new/model {words}", c="heq\n") == "hegy\n"
    said = antikva(f"evaluate d --model new/model {words}", d="heq\thegy\nnaq\tkis\n")
    assert "d: word error rate 50.00% (1 errors in 2 words)" in said
    assert said.split()[-4:] == ["1", "naq", "nagy", "kis"]


@pytest.mark.parametrize(
    ("command", "content", "message"),
    [
        ("normalize a -o out", b"", "a: The file has no text"),
        ("normalize a -o out", b"\0\1\2\xff", "a: This is not a plain text file"),
        ("normalize a -o out", b"%PDF-1.7", "a: This is a PDF"),
        ("normalize a --words", b" \n", "a: The file has no text"),
        ("normalize none", b"", "none: No such file"),
        ("normalize a -o a", b"az", "would replace the file"),
        ("normalize a -o none/out", b"az", "a folder that exists"),
        ("normalize a --model none -o out", b"az", "There is no model in none"),
        ("normalize a --corrections a", b"az\taz\nvr\n", "a: Line 2 should have two columns"),
        ("train a --out out", b"az\taz\n\n\tvr\n", "a: Line 3 has no original"),
        ("train a --out out", b"original\tnormalized\n", "no words to learn from"),
        ("train a --out a", b"az\taz\n", "a model needs a folder"),
        ("evaluate a", b"a\tb\tc\n", "a: Line 1 should have two columns"),
    ],
)
def test_bad_input_gets_one_line_and_nothing_is_written(antikva, command, content, message):
    said = antikva(command, status=1, a=content)
    assert message in said and said.count("\n") == 1
    assert [(path.name, path.read_bytes()) for path in Path().iterdir()] == [("a", content)]


def test_an_oversized_file_and_a_damaged_model_are_refused(antikva):
    assert "limit of 20 MB" in antikva("normalize a", status=1, a=b"a" * (plain.MAX_BYTES + 1))
    cut = {MODEL_FILE: (BASE_MODEL / MODEL_FILE).read_bytes()[:100_000]}
    assert "The model is damaged" in antikva("normalize a --model .", status=1, a="az", **cut)
