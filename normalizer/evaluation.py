"""Score a model against pairs that it has not learnt from."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

import regex

from normalizer.adaptation import adapt
from normalizer.engine import Normalizer
from normalizer.knowledge import Knowledge, Pair
from normalizer.letters import keys
from normalizer.model import Model
from normalizer.tokens import one_a_line, tokenize

_WORD = regex.compile(r"[\p{L}\p{M}\p{N}]+(?:-+[\p{L}\p{M}\p{N}]+)*")


@dataclass
class Evaluation:
    """`mistakes` counts (the original, what the engine wrote, what the pairs want)."""

    words: int = 0
    errors: int = 0
    mistakes: Counter[tuple[str, str, str]] = field(default_factory=Counter)

    @property
    def error_rate(self) -> float:
        """Words to change, add or remove, in percent. Capitals and punctuation do not count."""
        return 100 * self.errors / max(self.words, 1)


def evaluate(
    model: Model, pairs: Sequence[Pair], knowledge: Knowledge | None = None, words: bool = False
) -> Evaluation:
    originals = [original for original, _ in pairs]
    tokens = one_a_line(originals) if words else tokenize("\n".join(originals))
    engine = Normalizer(model, adapt(model, tokens, joins=not words), knowledge)
    line_starts = [i for i, token in enumerate(tokens) if "\n" in token.before]
    said: list[list[tuple[str, int]]] = [[] for _ in pairs]
    units = engine.normalize(tokens, line_starts, top=1, joins=not words)
    cut = (lambda text: [text]) if words else _WORD.findall
    for number, form in enumerate(keys(unit.candidates[0].text for unit in units)):
        said[tokens[units[number].start].line - 1] += [(word, number) for word in cut(form)]

    evaluation = Evaluation()
    for got, normalized in zip(said, keys(text for _, text in pairs), strict=True):
        wanted = cut(normalized)
        evaluation.words += len(wanted)
        edits = _edits([word for word, _ in got], wanted)
        for is_right, group in groupby(edits, key=lambda edit: edit[0]):
            if not is_right:
                stretch = list(group)
                wrong = [got[i] for _, i, _ in stretch if i is not None]
                spans = [units[number] for number in dict.fromkeys(n for _, n in wrong)]
                evaluation.errors += len(stretch)
                evaluation.mistakes[
                    " ".join(
                        token.text for unit in spans for token in tokens[unit.start : unit.stop]
                    ),
                    " ".join(word for word, _ in wrong),
                    " ".join(wanted[j] for _, _, j in stretch if j is not None),
                ] += 1
    return evaluation


def _edits(got: list[str], wanted: list[str]) -> Iterator[tuple[bool, int | None, int | None]]:
    """A shortest edit script: whether each step is a match, and its word on each side."""
    rest = [
        [len(got) - i + len(wanted) - j for j in range(len(wanted) + 1)]
        for i in range(len(got) + 1)
    ]
    for i in reversed(range(len(got))):
        for j in reversed(range(len(wanted))):
            paired = rest[i + 1][j + 1] + (got[i] != wanted[j])
            rest[i][j] = min(paired, rest[i + 1][j] + 1, rest[i][j + 1] + 1)
    i = j = 0
    while i < len(got) or j < len(wanted):
        both = i < len(got) and j < len(wanted)
        if both and rest[i][j] == rest[i + 1][j + 1] + (got[i] != wanted[j]):
            yield got[i] == wanted[j], i, j
            i, j = i + 1, j + 1
        elif i < len(got) and rest[i][j] == rest[i + 1][j] + 1:
            yield False, i, None
            i += 1
        else:
            yield False, None, j
            j += 1
