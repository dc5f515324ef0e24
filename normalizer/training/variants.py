"""Which letter shapes a model must keep apart."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from math import log

from normalizer.knowledge import Layer
from normalizer.letters import VARIANTS, bare, keys

# In nats a letter. Slovene *ſ* and *s* (modern *s* and *z*) score 0.3; Hungarian ones 0.03 at most.
_LEAST_INFORMATION = 0.1


def meaningful_variants(prints: Sequence[Layer]) -> str:
    """Those that, within one print, stand for other modern letters than their plain shapes do.

    Folding the others makes a plain transcription read exactly like a close one.
    """
    seen = [_letter_pairs(layer) for layer in prints]
    return "".join(
        variant
        for variant, plain in VARIANTS.items()
        if not unicodedata.combining(variant)
        and _information(seen, variant, plain) > _LEAST_INFORMATION
    )


def _letter_pairs(layer: Layer) -> Counter[tuple[str, str]]:
    """Letters in the same place of pairs of equal length: a rough alignment is enough here."""
    forms = keys((form for form, _ in layer.units), "".join(VARIANTS))
    words = keys(word for _, word in layer.units)
    return Counter(
        pair
        for form, word in zip(forms, words, strict=True)
        if len(form) == len(word)
        for pair in zip(form, bare(word), strict=False)
    )


def _information(prints: list[Counter[tuple[str, str]]], variant: str, plain: str) -> float:
    information = total = 0.0
    for pairs in prints:
        joint = {pair: n for pair, n in pairs.items() if pair[0] in (variant, plain)}
        olds, news = Counter[str](), Counter[str]()
        for (old, new), n in joint.items():
            olds[old] += n
            news[new] += n
        size = olds.total()
        information += sum(n * log(n * size / olds[a] / news[b]) for (a, b), n in joint.items())
        total += size
    return information / (total + 100)
