"""Reading and writing each format, at two sizes: python -m tests.benchmarks.format_speed [WORDS]

Each step runs in a process of its own, which reports its processor time and peak memory. The
words are the training prints', half of them decided; nothing is normalized.
"""

import os
import resource
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path
from xml.sax.saxutils import escape

from normalizer.formats import files
from normalizer.formats.document import Decision, State
from tests.normalizer.formats import samples

PRINTS = Path(__file__).resolve().parents[3] / "shared/data/prints/train"
POINTS = '<Coords points="10,10 90,10 90,20 50,21 10,20"/>'
BOX = 'HPOS="10" VPOS="10" WIDTH="80" HEIGHT="10"'


def page_xml(lines):
    """With every word's outline, as ground truth has it."""

    def element(tag, text, inside=""):
        return f"<{tag}>{POINTS}{inside}<TextEquiv><Unicode>{text}</Unicode></TextEquiv></{tag}>"

    written = "".join(
        element("TextLine", line, "".join(element("Word", word) for word in line.split()))
        for line in lines
    )
    size = 'imageWidth="99" imageHeight="99"'
    return f"<PcGts><Page {size}><TextRegion>{written}</TextRegion></Page></PcGts>"


def alto(lines):
    def strings(line):
        return "<SP/>".join(f'<String {BOX} CONTENT="{word}"/>' for word in line.split())

    written = "".join(f"<TextLine {BOX}>{strings(line)}</TextLine>" for line in lines)
    return f"<alto><Layout><Page {BOX}><TextBlock>{written}</TextBlock></Page></Layout></alto>"


def word(lines):
    """With every word a run of its own."""
    run = '<w:r><w:rPr><w:lang w:val="hu-HU"/></w:rPr><w:t>{} </w:t></w:r>'.format
    return samples.docx("".join(f"<w:p>{''.join(map(run, line.split()))}</w:p>" for line in lines))


def sources(count):
    words, verses = [], []
    for file in sorted(PRINTS.glob("*.tsv")):
        for verse in file.read_text("utf-8").splitlines():
            if len(words) < count:
                words += verse.split("\t")[0].split()
                verses.append(verse)
    yield "verses.tsv", "\n".join(verses).encode()
    lines = [" ".join(words[at : at + 8]) for at in range(0, count, 8)]
    yield "text", "\n".join(lines).encode()
    lines = [escape(line, {'"': "&quot;"}) for line in lines]
    pages = [lines[at : at + 30] for at in range(0, len(lines), 30)]
    yield "word", word(lines)
    yield "edition", samples.tei("".join(f"<pb/><p>{'<lb/>'.join(page)}</p>" for page in pages))
    for name, write in ("page", page_xml), ("alto", alto):
        yield name, samples.zipped({f"{n}.xml": write(page) for n, page in enumerate(pages)})


def step(folder, source, format=None):
    data = Path(folder, source).read_bytes()
    started = time.process_time()
    document = files.read(data, source)
    if format:
        words = (at for at, token in enumerate(document.tokens) if token.text[0].isalpha())
        decisions = [
            Decision(at, at + 1, "alak", State.CONFIRMED, 0, "A") for at in words if at % 2
        ]
        document = replace(document, decisions=decisions)
        units = samples.proposals(document)
        started = time.process_time()
        Path(folder, f"{source}.{format}").write_bytes(files.write(format, document, units))
    print(time.process_time() - started, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024)


def main(count):
    steps = [(name,) for name in ("text", "word", "edition", "page", "alto", "verses.tsv")]
    steps += [("text", format) for format in files.FORMATS] + [("edition", "tei")]
    steps += [(f"text.{format}",) for format in ("tei", "cora", "tsv", "xlsx")]
    steps += [("text.tei", "tei")]
    with tempfile.TemporaryDirectory() as small, tempfile.TemporaryDirectory() as large:
        for folder, words in (small, count // 10), (large, count):
            for name, data in sources(words):
                Path(folder, name).write_bytes(data)
        for names in steps:
            command = [sys.executable, "-m", __spec__.name]
            (tenth, _), (seconds, peak) = (
                map(float, subprocess.check_output([*command, folder, *names]).split())
                for folder in (small, large)
            )
            what = f"write {names[1]} from {names[0]}" if names[1:] else f"read {names[0]}"
            print(
                f"{what:28}{seconds:5.2f} s {peak:5.0f} MB {seconds / tenth:5.1f} × a tenth",
                flush=True,
            )
    print(f"{count} words, load {os.getloadavg()[0]:.1f}")


if __name__ == "__main__":
    step(*sys.argv[1:]) if sys.argv[2:] else main(int(sys.argv[1]) if sys.argv[1:] else 240_000)
