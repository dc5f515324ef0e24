"""Every figure in docs/accuracy.md, through the command line: pytest -s FILE."""

import os
import re
import subprocess
import sys
import time
import unicodedata
from statistics import mean

import pytest

from normalizer.adaptation import adapt
from normalizer.alignment import passages
from normalizer.engine import Normalizer
from normalizer.formats import pairs
from normalizer.knowledge import Knowledge, Layer
from normalizer.model import Model
from normalizer.tokens import tokenize
from tests.benchmarks.left_out import ANTIKVA, DATA, left_out_model, trained

PRINTS = ["pesti-1536", "sylvester-1541", "heltai-1565", "karoli-1590", "kaldi-1626"]
TOOLS = DATA.parent / "tools"
PLAIN = str.maketrans({"ſ": "s", "ʒ": "z", "ꝛ": "r", "\u0364": "\u0308"})


@pytest.fixture(autouse=True)
def _in_scratch_folder(shared, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def dev(name):
    return DATA / f"prints/dev/{name}.tsv"


def lines_of(path):
    return path.read_text("utf-8").splitlines()


def write(name, lines):
    with open(name, "w", encoding="utf-8") as file:  # noqa: PTH123
        file.writelines(f"{line}\n" for line in lines)
    return name


def originals(path):
    return [line.split("\t")[0] for line in lines_of(path)]


def first_words(name, count):
    for line in lines_of(DATA / f"prints/train/{name}.tsv"):
        yield line
        if (count := count - len(line.split("\t")[0].split())) <= 0:
            return


def score(unit, gold, *options, source=None):
    """The numbers that the scorer prints for `antikva normalize`."""
    source = source or write("in.txt", originals(gold))
    subprocess.run([*ANTIKVA, "normalize", source, *options, "-o", "out"], check=True)
    scorer = [sys.executable, TOOLS / "score.py", unit, gold, "out", "--source", source]
    said = subprocess.check_output(scorer, text=True).replace("0.99,", "")
    return [float(number) for number in re.findall(r"\d+\.\d+", said)]


def row(title, rates):
    return f"{title}: {' '.join(f'{rate:.2f}' for rate in rates)}, mean {mean(rates):.2f}"


def probabilities(title, scores):
    caught, sure, right = map(mean, zip(*scores, strict=True))
    return (
        f"{title}: the least sure 15% hold {caught:.1f}% of the errors;"
        f" {sure:.1f}% have p >= 0.99, and {right:.2f}% of those are right"
    )


def measure(*command):
    """Seconds and peak megabytes of one process."""
    started = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return time.perf_counter() - started, usage.ru_maxrss / 1024


def best_of_three(*command):
    return min(measure(*command) for _ in range(3))


def test_known_prints(report):
    def plain(name):
        lines = (line.translate(PLAIN) for line in originals(dev(name)))
        return write("plain.txt", (unicodedata.normalize("NFC", line) for line in lines))

    def pages(name):
        return DATA / f"prints/dev-pages/{name}.txt"

    report(row("base model", [score("lines", dev(name))[0] for name in PRINTS]))
    report(row("pages", [score("paragraphs", dev(n), source=pages(n))[0] for n in PRINTS]))
    report(row("plain letters", [score("lines", dev(n), source=plain(n))[0] for n in PRINTS]))
    report(row("prose", score("lines", dev("sylvester-1541-prose"))))
    report(probabilities("known", [score("units", dev(n), "--format=jsonl") for n in PRINTS]))


def test_new_prints(report):
    alone, corrected, units = [], [], []
    for name in PRINTS:
        model = f"--model={left_out_model(name)}"
        corrections = write("corrections.tsv", first_words(name, 1000))
        alone += score("lines", dev(name), model)
        corrected += score("lines", dev(name), model, "--corrections", corrections)
        units.append(score("units", dev(name), model, "--format=jsonl"))
    report(row("left out", alone))
    report(row("left out, with 1,000 words corrected", corrected))
    report(probabilities("left out", units))


@pytest.mark.parametrize("name", ["hungarian-hgds", "german-ridges", "slovene-goo300k-bohoric"])
def test_word_pairs(name, report):
    modern = ["--modern", DATA / "modern"] if name.startswith("hungarian") else []
    model = trained(name, DATA / f"wordpairs/{name}.train.tsv", "--words", *modern)
    [accuracy] = score("words", DATA / f"wordpairs/{name}.dev.tsv", "--words", "--model", model)
    report(f"{name}: word accuracy {accuracy:.2f}")


def test_speed_against_lookup(report):
    train = sorted(DATA.glob("prints/train/*.tsv"))
    lookup = [sys.executable, TOOLS / "lookup_baseline.py"]
    others = [path for path in train if path.stem != "heltai-1565"]
    write("table", subprocess.check_output([*lookup, "learn", *others]).decode().splitlines())
    lines = originals(DATA / "prints/train/heltai-1565.tsv")
    words, model = len(" ".join(lines).split()), left_out_model("heltai-1565")
    baseline, _ = best_of_three(*lookup, "apply", "table", write("in.txt", lines))
    seconds, megabytes = best_of_three(*ANTIKVA, "normalize", "in.txt", "--model", model)
    report(
        f"{words} words of a new print: {seconds:.2f} s, {words / seconds:.0f} words a second,"
        f" {megabytes:.0f} MB; lookup {baseline:.2f} s; ratio {seconds / baseline:.1f}"
    )


def test_speed_by_size(report, take_words):
    for words in 1, 2400, 24_000, 240_000:
        write("in.txt", [take_words(words).decode()])
        seconds, megabytes = best_of_three(*ANTIKVA, "normalize", "in.txt")
        report(f"{words} words, or one line: {seconds:.2f} s, {megabytes:.0f} MB")


def test_speed_of_reestimating(report):
    model = Model.load()
    adaptation = adapt(model, tokenize("\n".join(originals(dev("pesti-1536")))))
    corrections = pairs.read("\n".join(first_words("pesti-1536", 1000)).encode())
    started = time.perf_counter()
    Normalizer(model, adaptation, Knowledge(text=Layer.count(passages.runs(corrections))))
    report(f"re-estimating from 1,000 corrections: {time.perf_counter() - started:.2f} s")


def test_speed_of_training(report):
    sources = DATA / "prints/train", "--modern", DATA / "modern"
    seconds, megabytes = measure(*ANTIKVA, "train", *sources, "--out", "model")
    report(f"training the base model: {seconds:.0f} s, {megabytes:.0f} MB")
