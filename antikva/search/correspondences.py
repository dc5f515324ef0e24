"""Which letters of a print stand for each letter of a modern word."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, chain, pairwise

import regex

from antikva import bulk
from antikva.catalogue.alphabet import sounds
from antikva.learning import engines
from antikva.search import lexicon
from antikva.search.models import Alignment, Term
from normalizer.letters import keys
lazy from normalizer.alignment import letters
lazy from normalizer.compiled.strings import Strings

ALIGNED_AT_ONCE = 3000
_LETTER_WITH_MARKS = regex.compile(r".\p{M}*")


def spellings_of(project_id: int, modern: str, printed: str = "") -> dict[int, list[str]]:
    """For each spelling that has those modern letters, how it writes them each time.

    Many of those that never write them as `printed` are left out.
    """
    align_new(project_id)
    letters = sounds(modern)
    start = f"|{letters[0]}:{printed[:1]}"
    having = Alignment.objects.filter(project=project_id, letters__contains=start)
    pattern = re.compile("".join(rf"\|{re.escape(letter)}:([^|]*)" for letter in letters))
    rows = having.values_list("term", "letters")
    if len(letters) == 1:
        return {term: pattern.findall(aligned) for term, aligned in rows}
    return {term: list(map(_joined, pattern.findall(aligned))) for term, aligned in rows}


def _joined(spellings: Sequence[str]) -> str:
    """
    >>> _joined(["ſ", "ſ"]), _joined(["x(ksz)", "x(ksz)", "a"])
    ('ſſ', 'x(ksz)a')
    """
    pairs = pairwise(["", *spellings])
    return "".join(this for before, this in pairs if this != before or "(" not in this)


def align_new(project_id: int) -> None:
    """Spellings are aligned in the order of their ids, so the last one tells which are new."""
    aligned = Alignment.objects.filter(project=project_id).order_by("term_id")

    def last() -> int:
        return aligned.values_list("term", flat=True).last() or 0

    new = lexicon.terms(project_id, Term.Kind.SPELLING).filter(pk__gt=last())
    for batch in bulk.batches(sorted(new.values_list("pk", "text")), ALIGNED_AT_ONCE):
        found = _align(project_id, [text.split("\t") for _, text in batch])
        rows = [(pk, project_id, letters) for (pk, _), letters in zip(batch, found, strict=True)]
        with lexicon.adding(project_id):
            done = last()
            rows = [row for row in rows if row[0] > done]
            bulk.insert(Alignment, ["term_id", "project_id", "letters"], rows)


def _align(project_id: int, spellings: Sequence[Sequence[str]]) -> Iterator[str]:

    statistics = engines.base_model(project_id).statistics
    printed = [original.replace(" ", "") for original, _, _ in spellings]
    folded, words = keys(printed, statistics.kept_variants), keys(each[1] for each in spellings)
    fit = [at for at in range(len(spellings)) if letters.can_align(folded[at], words[at])]
    shapes = {}
    if fit:
        forms, spelt = (Strings.of([side[at] for at in fit]) for side in (folded, words))
        best = letters.align(forms, spelt, statistics.alignment, rounds=1).spellings
        flat, edges = best.shapes.tolist(), pairwise(best.forms.offsets.tolist())
        shapes = {at: flat[start:stop] for at, (start, stop) in zip(fit, edges, strict=True)}
    for at, (_, _, number) in enumerate(spellings):
        steps = by_letter(printed[at], folded[at], words[at], shapes[at]) if at in shapes else []
        yield "".join(f"|{step}" for each in steps[int(number) :][:1] for step in each) + "|"


def by_letter(printed: str, folded: str, word: str, shapes: Sequence[int]) -> list[list[str]]:
    """The engine's steps from `folded` to `word`, by word and by Hungarian letter.

    Silent letters go with the letter before them. Where a print writes two letters as one, each
    has that spelling, with both in brackets.

    >>> by_letter("ſzoͤth", "szöth", "szöt", [5, 5, 5, 5, 4])
    [['sz:ſz', 'ö:oͤ', 't:th']]
    >>> by_letter("fixel", "fixel", "fiksz el", [5, 5, 7, 6, 5])
    [['f:f', 'i:i', 'k:x(ksz)', 'sz:x(ksz)'], ['e:e', 'l:l']]
    """
    keyed, shown = _LETTER_WITH_MARKS.findall(folded), _LETTER_WITH_MARKS.findall(printed)
    shown = shown if len(shown) == len(keyed) else keyed
    parts = list(map(sounds, word.split(" ")))
    modern = list(chain.from_iterable(parts))
    old_edges, new_edges = (
        {edge: n for n, edge in enumerate(accumulate(map(len, side), initial=0))}
        for side in (keyed, modern)
    )
    cuts, read = {}, 0
    for at, shape in enumerate(shapes):
        written = read - word.count(" ", 0, read)
        if shape and at in old_edges and written in new_edges:
            cuts[new_edges[written]] = old_edges[at]
        read += shape & 3
    cuts |= {0: 0, len(modern): len(shown)}
    steps = []
    for (first, start), (last, stop) in pairwise(sorted(cuts.items())):
        spelling = "".join(shown[start:stop])
        spelling += f"({''.join(modern[first:last])})" if last - first > 1 else ""
        steps += [f"{letter}:{spelling}" for letter in modern[first:last]]
    return [steps[start:stop] for start, stop in pairwise(accumulate(map(len, parts), initial=0))]
