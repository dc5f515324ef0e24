"""Recognized pages, as PAGE XML and ALTO describe them, made into one running text."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import PurePosixPath

from normalizer.formats import furniture
from normalizer.formats.document import Box, Details, Document
from normalizer.formats.transcript import Gap, Transcript
from normalizer.tokens import HYPHENS

# The regions that are not running text, by PAGE's, SegmOnto's and Hungarian names, and TEI's.
_ASIDES = {
    "header|running.?(title|head)|TopMargin|élőfej|fejléc": "header",
    "catch|custos|őrszó": "catch",
    "signature|quire|ívjel": "sig",
    "page.?num|numbering|foliation|lapszám|oldalszám": "pageNum",
    "footer|BottomMargin": "footer",
    "margin|footnote|endnote|stamp|seal|artefact|jegyzet": "note",
}
_INITIAL = re.compile("drop.?cap|initial", re.IGNORECASE)


@dataclass
class Line:
    text: str
    box: Box | None
    # The types of the line and of its region, as the file names them.
    kind: str
    opens_region: bool

    def __post_init__(self) -> None:
        self.text = " ".join(self.text.split())


@dataclass
class Leaf:
    image: str
    lines: list[Line] = field(default_factory=list)


def box_around(points: Sequence[float], width: float, height: float) -> Box | None:
    """
    >>> box_around([10, 20, 60, 20, 60, 40], 100, 200)
    (0.1, 0.1, 0.5, 0.1)
    """
    if len(points) < 4 or width <= 0 or height <= 0:
        return None
    xs, ys = points[::2], points[1::2]
    left, top = min(xs) / width, min(ys) / height
    size = max(xs) / width - left, max(ys) / height - top
    return round(left, 4), round(top, 4), round(size[0], 4), round(size[1], 4)


def document(format: str, leaves: Sequence[Leaf], details: Details | None = None) -> Document:
    transcript = Transcript()
    for leaf, label, (running, asides) in zip(
        leaves, _labels(leaves), _sorted(leaves), strict=True
    ):
        transcript.widen(Gap.LINE)
        transcript.page(label, leaf.image)
        for kind, text in asides:
            if kind in ("header", "pageNum"):
                transcript.aside(kind, text)
        for number, line in enumerate(_with_initials(running)):
            # A paragraph may go on from the last page, and a word from the last column.
            goes_on = not number or (transcript.last in HYPHENS and line.text[0].islower())
            transcript.widen(Gap.PARAGRAPH if line.opens_region and not goes_on else Gap.LINE)
            if line.box:
                transcript.box(line.box)
            transcript.add(line.text)
        for kind, text in asides:
            if kind not in ("header", "pageNum"):
                transcript.aside(kind, text)
    return transcript.document(format, details)


def _sorted(leaves: Sequence[Leaf]) -> list[tuple[list[Line], list[tuple[str, str]]]]:
    """Each page's running lines, and its other lines as their kind and text."""
    pages = [[line for line in leaf.lines if line.text] for leaf in leaves]
    kinds = [[_aside_kind(line.kind) for line in lines] for lines in pages]
    if {kind for named in kinds for kind in named} <= {"", "note"}:
        running = [[at for at, kind in enumerate(named) if not kind] for named in kinds]
        texts = [[lines[at].text for at in own] for lines, own in zip(pages, running, strict=True)]
        for named, own, found in zip(kinds, running, furniture.find(texts), strict=True):
            for at, kind in found.items():
                named[own[at]] = kind
    return [
        (
            [line for line, kind in zip(lines, named, strict=True) if not kind],
            [(kind, line.text) for line, kind in zip(lines, named, strict=True) if kind],
        )
        for lines, named in zip(pages, kinds, strict=True)
    ]


@lru_cache(maxsize=256)
def _aside_kind(kind: str) -> str:
    found = (name for types, name in _ASIDES.items() if re.search(types, kind, re.IGNORECASE))
    return next(found, "")


def _labels(leaves: Sequence[Leaf]) -> list[str]:
    """The number that ends each image's name, if that tells the pages apart; else their order."""
    found = [re.search(r"(\d{1,4}[rv]?)$", PurePosixPath(leaf.image).stem) for leaf in leaves]
    labels = [re.sub(r"^0+(?=\d)", "", match[1]) for match in found if match]
    return labels if len(set(labels)) == len(leaves) else [""] * len(leaves)


def _with_initials(lines: list[Line]) -> list[Line]:
    """An initial that was read as a line of its own goes back to its word: *E* + *Rbaren*."""
    for at, line in enumerate(lines):
        following = lines[at + 1] if at + 1 < len(lines) else None
        if len(line.text) > 2 or not line.text.isalpha() or not line.text.isupper():
            continue
        is_marked = bool(_INITIAL.search(line.kind))
        target = _beside(line, lines) if is_marked or len(line.text) == 1 else None
        if is_marked:
            target = target or following
        elif not (line.opens_region and target is following):
            continue
        if target:
            target.text, line.text = line.text + target.text, ""
            target.opens_region |= line.opens_region
    return [line for line in lines if line.text]


def _beside(initial: Line, lines: list[Line]) -> Line | None:
    """The highest line that starts just right of the initial."""
    if not initial.box:
        return None
    left, top, width, height = initial.box
    near = [
        (line.box[1], at)
        for at, line in enumerate(lines)
        if line.box
        and len(line.text) > 2
        and left + width / 2 < line.box[0] < left + width + 0.1
        and top - line.box[3] < line.box[1] < top + height
    ]
    return lines[min(near)[1]] if near else None
