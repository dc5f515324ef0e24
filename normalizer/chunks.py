"""Where a long text is cut. No unit and no context reaches across a cut."""

from collections.abc import Sequence

from normalizer.tokens import HYPHENS, Kind, Token

CHUNK = 8000
_LEEWAY = 1000


def chunks(tokens: Sequence[Token]) -> list[slice]:
    """Slices of at most `CHUNK` tokens, so that a chunk is never cut again."""
    found = []
    start = 0
    while len(tokens) - start > CHUNK:
        stop = max(range(start + CHUNK, start + CHUNK - _LEEWAY, -1), key=lambda i: _fit(tokens, i))
        found.append(slice(start, stop))
        start = stop
    return [*found, slice(start, len(tokens))]


def _fit(tokens: Sequence[Token], cut: int) -> int:
    last = tokens[cut - 1]
    if last.kind is Kind.PUNCTUATION:
        return 3 if last.text in ".?!" else 2
    return int(last.kind is not Kind.PAGE_MARK and not last.text.endswith(tuple(HYPHENS)))
