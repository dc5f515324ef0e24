"""The commands that need no database and no server. They never import Django."""

import argparse
import gc
import io
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import IO

from tqdm import tqdm

from normalizer.errors import InputError
from normalizer.formats import entries, files, modern, pairs, plain, word_list
from normalizer.formats.document import Document
from normalizer.knowledge import Knowledge, Layer
from normalizer.units import Unit
lazy from normalizer import evaluation
lazy from normalizer.adaptation import adapt
lazy from normalizer.alignment import passages
lazy from normalizer.engine import Normalizer
lazy from normalizer.model import Model
lazy from normalizer.training import train as training

COMMANDS = ("normalize", "train", "evaluate")


class Refusal(Exception):
    """One line for the user, in place of a traceback."""


def main(argv: list[str]) -> int:
    arguments = _parser().parse_args(argv)
    try:
        arguments.run(arguments)
    except (Refusal, InputError) as error:
        print(f"antikva: {error}", file=sys.stderr)
        return 1
    except BrokenPipeError:
        # The reader has had enough, as `head` does; Python's last flush must not complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        return 130
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="antikva")
    commands = parser.add_subparsers(required=True)
    normalizing = commands.add_parser("normalize", description="Put a text into modern spelling.")
    training = commands.add_parser("train", description="Train a model from scratch.")
    scoring = commands.add_parser("evaluate", description="Score a model on your own pairs.")
    for command, run in (normalizing, normalize), (training, train), (scoring, evaluate):
        command.set_defaults(run=run)
        command.add_argument("--words", action="store_true", help="a line holds one word")
    for command in normalizing, scoring:
        command.add_argument("--model", metavar="DIR", help="instead of the base model")
        command.add_argument("--corrections", metavar="PAIRS", help="learn from these pairs first")
    normalizing.add_argument(
        "file", metavar="FILE", help="a transcription, or - for standard input"
    )
    normalizing.add_argument(
        "--format", metavar="F", choices=files.FORMATS, default="text", help="%(choices)s"
    )
    normalizing.add_argument("-o", "--out", metavar="OUT", help="instead of standard output")
    for command in training, scoring:
        command.add_argument(
            "pairs", metavar="PAIRS", nargs="+", help="files or folders of original<TAB>normalized"
        )
    training.add_argument("--out", metavar="DIR", required=True, help="the new model's folder")
    training.add_argument(
        "--modern", metavar="TEXT", nargs="+", default=[], help="files or folders of modern text"
    )
    scoring.add_argument("--errors", metavar="N", type=int, default=20, help="how many to list")
    return parser


def normalize(arguments: argparse.Namespace) -> None:
    # A text's many small objects hold no cycles; looking for some takes a fifth of the time.
    gc.disable()
    document = (
        _read(arguments.file, word_list.read) if arguments.words else _document(arguments.file)
    )
    if arguments.out:
        _check_output(arguments.out, [arguments.file, arguments.corrections])
    elif files.FORMATS[arguments.format].is_binary and sys.stdout.isatty():
        raise Refusal(f"A terminal cannot show {arguments.format}. Name a file with -o.")

    tokens, joins = document.tokens, not arguments.words
    with _progress("Studying the spelling", len(tokens)) as progress:
        model, knowledge = _model(arguments)

        engine = Normalizer(model, adapt(model, tokens, joins), knowledge)
        progress.set_description_str("Normalizing")
        top = 5 if arguments.format == "jsonl" else 1
        units = engine.units(tokens, entries.boundaries(document), top=top, joins=joins)
        if not progress.disable:
            units = _followed(units, progress)
        if document.decisions:
            units = entries.with_decisions(document, units)
        written = files.write(arguments.format, document, units)
    if arguments.out:
        with _about(arguments.out):
            Path(arguments.out).write_bytes(written)
    else:
        _say(written)


def train(arguments: argparse.Namespace) -> None:
    prints = [_read(name, pairs.read) for name in _files(arguments.pairs)]
    texts = [_read(name, modern.read, modern.MAX_MEGABYTES) for name in _files(arguments.modern)]
    with _about(arguments.out):
        if Path(arguments.out).exists() and not Path(arguments.out).is_dir():
            raise NotADirectoryError(None, "This is a file, and a model needs a folder")

    with _progress("Training", training.STEPS) as progress:
        lines = (line for text in texts for line in text)
        model = training.train(prints, lines, arguments.words, progress.update)
    with _about(arguments.out):
        model.save(arguments.out)


def evaluate(arguments: argparse.Namespace) -> None:
    golds = {name: _read(name, pairs.read) for name in _files(arguments.pairs)}
    model, knowledge = _model(arguments)

    for name, gold in golds.items():
        result = evaluation.evaluate(model, gold, knowledge, arguments.words)
        _say(f"{name}: word error rate {result.error_rate:.2f}% ")
        _say(f"({result.errors} errors in {result.words} words)\n")
        if commonest := result.mistakes.most_common(max(arguments.errors, 0)):
            rows = [
                ("times", "original", "Antikva", "wanted"),
                *((n, *what) for what, n in commonest),
            ]
            _say("".join("{:>7}  {:<24} {:<24} {}\n".format(*row) for row in rows))


def _model(arguments: argparse.Namespace) -> tuple[Model, Knowledge]:
    """The model, and what it knows once it has learnt the corrections."""
    corrections = _read(arguments.corrections, pairs.read) if arguments.corrections else []

    model = Model.load(arguments.model)
    if not corrections:
        return model, model.knowledge

    runs = [corrections] if arguments.words else passages.runs(corrections)
    return model, replace(model.knowledge, text=model.knowledge.text + Layer.count(runs))


def _progress(task: str, total: int) -> tqdm:
    """Shown only on a terminal."""
    bar = "{desc} {bar} {percentage:3.0f}% {elapsed}"
    return tqdm(total=total, desc=task, disable=None, leave=False, bar_format=bar)


def _followed(units: Iterator[Unit], progress: tqdm) -> Iterator[Unit]:
    for unit in units:
        progress.update(unit.stop - unit.start)
        yield unit


@contextmanager
def _about(name: str) -> Iterator[None]:
    name = "standard input" if name == "-" else name
    try:
        yield
    except InputError as error:
        raise Refusal(f"{name}: {error}") from error
    except OSError as error:
        raise Refusal(f"{name}: {error.strerror}.") from error


@contextmanager
def _opened(name: str) -> Iterator[IO[bytes]]:
    with _about(name), open(0 if name == "-" else name, "rb", closefd=name != "-") as file:
        yield file


def _read[Content](
    name: str, reader: Callable[[bytes], Content], megabytes: int = plain.MAX_MEGABYTES
) -> Content:
    """Reads one byte past the limit at most, which is enough for the reader to refuse."""
    with _opened(name) as file:
        return reader(file.read(megabytes * 2**20 + 1))


def _document(name: str) -> Document:
    """A ZIP may be gigabytes of images, so a file on disk is not read whole."""
    with _opened(name) as file:
        source = file if file.seekable() else io.BytesIO(file.read(files.MAX_MEGABYTES * 2**20 + 1))
        document = files.read(source, name)
    if document.details.title or name == "-" or document.markup:
        return document
    return replace(document, details=replace(document.details, title=Path(name).stem))


def _files(names: list[str]) -> list[str]:
    """A folder stands for its files, since Windows does not expand `*`."""
    found = []
    for name in names:
        if not Path(name).is_dir():
            found.append(name)
        elif inside := sorted(str(path) for path in Path(name).glob("[!.]*") if path.is_file()):
            found += inside
        else:
            raise Refusal(f"{name}: The folder has no files in it.")
    return found


def _check_output(out: str, inputs: list[str | None]) -> None:
    """Before the work, which may take a while."""
    if Path(out).is_dir() or not Path(out).parent.is_dir():
        raise Refusal(f"{out}: Name a file in a folder that exists.")
    if Path(out).exists() and any(
        name and Path(name).exists() and Path(out).samefile(name) for name in inputs
    ):
        raise Refusal(f"{out}: The result would replace the file that it is made from.")


def _say(text: str | bytes) -> None:
    """Always UTF-8: Windows' own encoding for redirected output has no ſ."""
    sys.stdout.buffer.write(text if isinstance(text, bytes) else text.encode(errors="replace"))
    sys.stdout.buffer.flush()
