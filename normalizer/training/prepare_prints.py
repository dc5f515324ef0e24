"""Turn the Parallel Bible Corpus (github.com/nytud/parallelbible) into line pairs.

Writes OUT/SPLIT/WITNESS.tsv with one verse a line: original<TAB>normalized.
The corpus's own markup is undone, so that the original reads as it was printed and
gives no hint of where modern words begin and end. Splits go by passage, the same in
every witness, so no verse is trained on in one translation and scored in another.

Held-out splits also get OUT/SPLIT-pages/WITNESS.txt: the same originals, one verse a
paragraph, with the print's own line breaks inside words and the rest wrapped at spaces.
"""

import argparse
import re
import textwrap
from pathlib import Path

WITNESSES = {
    "Pesti": "pesti-1536",
    "Sylvester": "sylvester-1541",
    "Heltai": "heltai-1565",
    "Karoli": "karoli-1590",
    "Kaldi": "kaldi-1626",
    "BecsiK": "becsi-codex",
    "MunchK": "muncheni-codex",
    "JordK": "jordanszky-codex",
}
HELD_OUT_CHAPTERS = {
    "dev": {"Jn": range(1, 8), "ApCsel": range(1, 8), "1Pt": range(1, 6)},
    "test": {"Jn": range(8, 15), "ApCsel": range(20, 29), "Jak": range(1, 6)},
}
# Sylvester's essays and lives are the corpus's only text that is far from Scripture.
HELD_OUT_PROSE = {
    "dev": ("EgyebIge", "EgyebPenz", "EgyebKivan", "EletMt", "EletMk", "EletJn"),
    "test": ("EgyebNehez", "EgyebMero", "EgyebBeteg", "EletLk", "Prof"),
}
BREAK_IN_WORD = "@+ ?"


def without_markup(verse: str) -> str:
    verse = re.sub(r"\[+[^\]]*\]+|\|\w*|¶", "", verse)  # struck-out letters, chapter marks
    return re.sub(r"=+ *=+|=+", "", verse)  # two words printed as one


def as_line(verse: str) -> str:
    return tidy(re.sub(f"-?{BREAK_IN_WORD}", "", without_markup(verse)))


def as_paragraph(verse: str) -> str:
    pieces = re.split(BREAK_IN_WORD, tidy(without_markup(verse)))
    lines = (textwrap.wrap(piece, 56, break_on_hyphens=False) for piece in pieces)
    return "\n".join(line for wrapped in lines for line in wrapped)


def tidy(verse: str) -> str:
    verse = re.sub(r" +([,.:;?!)])", r"\1", verse.replace("=", ""))
    return " ".join(re.sub(r"\( +", "(", verse).split())


def place(book: str, chapter: str, witness: str) -> tuple[str, str]:
    for split, prefixes in HELD_OUT_PROSE.items():
        if book.startswith(prefixes):
            return split, f"{witness}-prose"
    for split, books in HELD_OUT_CHAPTERS.items():
        if chapter.isdigit() and int(chapter) in books.get(book, ()):
            return split, witness
    return "train", witness


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--splits", nargs="+", default=["train", "dev"])
    args = parser.parse_args()

    files: dict[Path, list[str]] = {}
    for prefix, witness in WITNESSES.items():
        originals, norms = (
            (args.corpus / f"{prefix}_{kind}.tsv").read_text("utf-8").split("\n") for kind in "bn"
        )
        for original_row, norm_row in zip(originals, norms, strict=True):
            if original_row.count("\t") != 3:
                continue
            book, chapter, _, original = original_row.split("\t")
            pair = as_line(original), tidy(norm_row.split("\t")[3])
            split, name = place(book, chapter, witness)
            if not all(pair) or split not in args.splits:
                continue
            files.setdefault(args.out / split / f"{name}.tsv", []).append("\t".join(pair) + "\n")
            if split != "train" and "codex" not in name:
                pages = args.out / f"{split}-pages" / f"{name}.txt"
                files.setdefault(pages, []).append(as_paragraph(original) + "\n\n")

    for path, lines in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("".join(lines), "utf-8")


if __name__ == "__main__":
    main()
