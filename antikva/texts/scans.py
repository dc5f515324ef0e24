"""Which page image stands beside which page."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from pathlib import PurePosixPath
from typing import Any

from django.db import transaction
from django.db.models import F, Q

from antikva.texts.models import Page, Scan, Screen, Text
from normalizer.formats.archives import natural_order


def in_order(text: Text) -> list[Scan]:
    """By name, each with its page's `label`."""
    listed = text.scans.defer("data").annotate(label=F("token__opens__label"))
    return sorted(listed, key=lambda scan: natural_order(scan.name))


@transaction.atomic
def add(text: Text, name: str, data: bytes) -> None:
    """It takes the place of one of the same name, under a new id that no browser has cached."""
    name = "".join(filter(str.isprintable, name))[-300:]
    same = text.scans.filter(name=name)
    token_id = same.values_list("token", flat=True).first()
    same.delete()
    text.scans.create(name=name, data=data, token_id=token_id)


def place(text: Text, by_name_only: bool = False) -> None:
    """Give the images that have no page to the pages that have no image.

    The transcription's own word comes first. Then a number in a name counts if it is plainly a
    page's: *113v*, or a number in a set that all fit. *IMG_0004* may be any page.
    """
    scans = in_order(text)
    taken = {scan.token_id for scan in scans}
    free = [page for page in text.pages.order_by("start").defer("boxes") if page.pk not in taken]
    loose = [scan for scan in scans if scan.token_id is None]
    # Transkribus puts each page's number before its image's name.
    named = _pairs(
        loose, free, lambda stem: [stem, stem.partition("_")[2]], lambda p: _stem(p.image)
    )
    loose = [scan for scan in loose if scan not in named]
    taken = {page.pk for page in named.values()}
    free = [page for page in free if page.pk not in taken]
    if loose and not by_name_only:
        labelled = _pairs(loose, free, _labels_in, lambda page: _bare(page.label))
        marked = [page for page in free if page.label] or free
        if len(labelled) < len(loose):
            labelled = {scan: page for scan, page in labelled.items() if not page.label.isdigit()}
        if not labelled and len(loose) in (len(free), len(marked)):
            labelled = dict(zip(loose, free[-len(loose) :], strict=True))
        named |= labelled
    _assign(named)


def _pairs(
    scans: Sequence[Scan],
    pages: Sequence[Page],
    names_in: Callable[[str], list[str]],
    name_of: Callable[[Page], str],
) -> dict[Scan, Page]:
    by_name = {name: page for page in pages[::-1] if (name := name_of(page))}
    found = {}
    for scan in scans:
        if name := next(filter(by_name.__contains__, names_in(_stem(scan.name))), ""):
            found[scan] = by_name.pop(name)
    return found


def _stem(name: str) -> str:
    return unicodedata.normalize("NFC", PurePosixPath(name).stem).lower()


def _bare(label: str) -> str:
    """
    >>> _bare("fol. 007v"), _bare("A2r")
    ('7v', 'a2r')
    """
    return re.sub(r"^(fol|f|p)\.|\s|(?<!\d)0+(?=\d)", "", label.lower())


def _labels_in(stem: str) -> list[str]:
    """
    >>> _labels_in("heltai_f007v")
    ['heltai_f7v', 'f7v', '7v']
    """
    ends = (re.search(end, stem) for end in (r"[a-z]*\d*[a-z]*$", r"\d+[rvab]?$"))
    return [_bare(stem), *(_bare(end[0]) for end in ends if end)]


def _assign(pages: dict[Scan, Page]) -> None:
    for scan, page in pages.items():
        scan.token_id = page.pk
    Scan.objects.bulk_update(pages, ["token"], 200)


@transaction.atomic
def put(scan: Scan, label: str, onwards: bool) -> bool:
    """False if there is no such page. An empty label is the start of a text with no mark there."""
    pages = list(scan.text.pages.order_by("start").defer("boxes"))
    first = next((at for at, page in enumerate(pages) if _bare(page.label) == _bare(label)), None)
    if first is None and label:
        return False
    scans = in_order(scan.text)
    moving = scans[scans.index(scan) :] if onwards else [scan]
    given = dict(zip(moving, [] if first is None else pages[first:], strict=False))
    displaced = Q(token__in=[page.pk for page in given.values()])
    scan.text.scans.filter(displaced | Q(pk__in=[scan.pk for scan in moving])).update(token=None)
    _assign(given)
    return True


def lines(screen: Screen) -> Iterator[dict[str, Any]]:
    """The screen's lines, each with its tokens, its page's image and its place on it."""
    pages = Page.objects.filter(text=screen.text_id).order_by("start")
    opening = pages.filter(start__lte=screen.start).last()
    shown = pages.filter(start__range=(opening.start if opening else 0, screen.stop - 1))
    rows = shown.values_list("start", "token__scan", "boxes")
    by_start: dict[int, tuple[int | None, dict]] = {row[0]: row[1:] for row in rows}
    tokens = screen.text.tokens.filter(position__range=(screen.start, screen.stop - 1))
    start, placed = min(by_start, default=0), []
    for pk, position, line in tokens.order_by("position").values_list("pk", "position", "line"):
        start = position if position in by_start else start
        placed.append((start, line, pk))
    for (start, line), group in groupby(placed, lambda token: token[:2]):
        scan, boxes = by_start.get(start, (None, {}))
        yield {"tokens": [pk for *_, pk in group], "scan": scan, "box": boxes.get(str(line))}
