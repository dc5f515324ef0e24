"""Finding a transcription's tokens again in its corrected version, even on pages that moved."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from rapidfuzz.distance import Indel, Levenshtein

# A run of this many tokens that stands once in each version is the same place.
ANCHOR = 6
# The longest common subsequence needs a bit for each pair of tokens.
MOST_PAIRS = 10**9


class Change(NamedTuple):
    """The `old` positions gave way to the `new` ones. Either may be empty."""

    old: range
    new: range


def match(old: Sequence[str], new: Sequence[str]) -> dict[int, int]:
    """The new position of each old token that is unchanged.

    >>> match("az vr meg vagyon ott".split(), "es az vr megvagyon ott".split())
    {0: 1, 1: 2, 4: 4}
    """
    numbers: dict[str, int] = {}
    a, b = ([numbers.setdefault(word, len(numbers)) for word in words] for words in (old, new))
    found = _anchored(a, b)
    for before, after in list(changes(found, len(a), len(b))):
        distance = Indel if len(before) * len(after) <= MOST_PAIRS else Levenshtein
        edits = distance.opcodes(a[before.start : before.stop], b[after.start : after.stop])
        for at, to, size in edits.as_matching_blocks():
            found.update(zip(before[at : at + size], after[to : to + size], strict=True))
    return found


def _anchored(a: list[int], b: list[int]) -> dict[int, int]:
    in_a, in_b = _unique_runs(a), _unique_runs(b)
    found: dict[int, int] = {}
    taken: set[int] = set()
    for run, at in in_a.items():
        if (to := in_b.get(run)) is None:
            continue
        while at < len(a) and to < len(b) and a[at] == b[to] and not (at in found or to in taken):
            found[at] = to
            taken.add(to)
            at, to = at + 1, to + 1
    return found


def _unique_runs(words: list[int]) -> dict[tuple[int, ...], int]:
    runs = list(zip(*(words[skip:] for skip in range(ANCHOR)), strict=False))
    counts = Counter(runs)
    return {run: at for at, run in enumerate(runs) if counts[run] == 1}


def changes(found: dict[int, int], old_count: int, new_count: int) -> Iterator[Change]:
    """What is left over, paired where it follows or precedes the same token.

    >>> list(changes({0: 1, 1: 2, 4: 4}, 5, 5))
    [Change(old=range(2, 4), new=range(3, 4)), Change(old=range(0, 0), new=range(0, 1))]
    """
    to_new = found | {-1: -1, old_count: new_count}
    to_old = {to: at for at, to in to_new.items()}
    added = {gap.start: gap for gap in _gaps(to_old, new_count)}
    starts = {gap.stop: gap.start for gap in added.values()}
    for gap in _gaps(to_new, old_count):
        here = to_new[gap.start - 1] + 1
        start = here if here in added else starts.get(to_new[gap.stop], -1)
        yield Change(gap, added.pop(start, range(here, here)))
    for gap in added.values():
        here = to_old[gap.start - 1] + 1
        yield Change(range(here, here), gap)


def _gaps(matched: dict[int, int], count: int) -> Iterator[range]:
    for is_matched, group in groupby(range(count), matched.__contains__):
        if not is_matched:
            gap = list(group)
            yield range(gap[0], gap[-1] + 1)
