"""Turn a scored lattice into units with their candidates."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

import numpy as np

from normalizer.capitals import CAPITAL, LOWER, Capitals, capitalized
from normalizer.compiled.arrays import Array, best_first, offsets_of, owners, ranges
from normalizer.compiled.strings import Strings
from normalizer.letters import keys
from normalizer.pieces import Pieces
from normalizer.ranking.context import Context, Described
from normalizer.ranking.forms import KEPT, Readings
from normalizer.tokens import Kind, Token
from normalizer.units import Candidate, Unit

_LEAST_ALTERNATIVE = 0.002
# A preferred form this long is a stem, and holds before an ending too.
_STEM = 6


class Spelt:
    """How each reading is written: in the preferred form, with and without a printed capital."""

    def __init__(self, context: Context, capitals: Capitals, preferred: Mapping[str, str]) -> None:
        readings = context.options.readings
        words = readings.words.to_list()
        use = capitals.use(context.edges.first)
        splits = np.flatnonzero(readings.words.count_of(" ")).tolist()
        if preferred:
            better = dict(zip(keys(preferred), keys(preferred.values()), strict=False))
            stems = tuple(
                sorted((stem for stem in better if len(stem) >= _STEM), key=len, reverse=True)
            )
            words = [
                " ".join([_prefer(w, better, stems) for w in form.split(" ")]) for form in words
            ]
        later = [word for row in splits for word in words[row].split(" ")[1:]]
        later_use = iter(capitals.use(Strings.of(later).hashes()).tolist())
        for row in splits:
            first, *rest = words[row].split(" ")
            rest = [capitalized(word) if next(later_use) == CAPITAL else word for word in rest]
            words[row] = " ".join([first, *rest])
        self.words, self.use, self.may_repeat = words, use, bool(preferred)

    def write(self, readings: Array, is_capital: Array, opens_sentence: Array) -> list[str]:
        use = self.use[readings]
        capital = (use == CAPITAL) | is_capital & (opens_sentence | (use != LOWER))
        words = self.words
        return [
            capitalized(words[reading]) if up else words[reading]
            for reading, up in zip(readings.tolist(), capital.tolist(), strict=True)
        ]


def _prefer(word: str, better: Mapping[str, str], stems: tuple[str, ...]) -> str:
    if word in better or not word.startswith(stems):
        return better.get(word, word)
    stem = next(stem for stem in stems if word.startswith(stem))
    return (
        word
        if word.startswith(better[stem]) and len(better[stem]) > len(stem)
        else better[stem] + word[len(stem) :]
    )


class Proposals:
    """The ranked candidates of every span in one chunk."""

    def __init__(self, context: Context, described: Described, scores: Array, top: int) -> None:
        self.top, self.spans, self.lattice = top, described.spans, described.lattice
        self.pieces: Pieces = context.pieces
        readings: Readings = context.options.readings
        form = self.spans.form
        in_lattice, self.totals = self.lattice.marginals(scores)
        given_extent = np.exp(scores - self.totals[owners(self.lattice.offsets)])

        # The readings out of play share their span's last row.
        counts = np.diff(readings.offsets)[form]
        span = np.repeat(np.arange(len(form)), counts)
        reading = ranges(readings.offsets[form], counts)
        rank, in_play = reading - readings.offsets[form][span], context.in_play[form][span]
        row = self.lattice.offsets[span] + np.minimum(rank, in_play)
        share = np.where(rank < in_play, 1, readings.p[reading] / context.p_rest[form][span])
        offsets = offsets_of(counts)
        unknown = (
            given_extent[self.lattice.offsets[1:] - 1] * (readings.p_none / context.p_rest)[form]
        )
        p = np.minimum(given_extent[row] * share + unknown[span] * readings.plain[reading], 1)
        order = best_first(p, offsets)
        self.reading, self.offsets, self.p_given_extent = reading[order], offsets, p[order]
        self.p_alone = (
            readings.p[reading] + readings.p_none[form][span] * readings.plain[reading]
        )[order]
        self.extent_p = (
            np.add.reduceat(in_lattice, self.lattice.offsets[:-1]) if len(form) else in_lattice
        )
        self.p = np.minimum(self.p_given_extent * self.extent_p[span], 1)
        self.chosen = self.lattice.choose(self.p[offsets[:-1]] + self.extent_p)

    def units(self, tokens: Sequence[Token], spelt: Spelt) -> list[Unit]:
        if self.top == 1 and not spelt.may_repeat:
            found = self._candidates(self.chosen, 1, self.p, spelt)
            return [Unit(best[0].start, best[0].stop, best) for best in found]
        every = np.arange(len(self.spans.first))
        own = self._candidates(every, None if spelt.may_repeat else self.top, self.p, spelt)
        first, stop = self.spans.first.tolist(), self.spans.stop.tolist()
        single = {first[span]: span for span in every.tolist() if stop[span] - first[span] == 1}
        joins: dict[int, list[int]] = {}
        for span in np.flatnonzero(self.spans.stop - self.spans.first > 1).tolist():
            if own[span][0].p >= _LEAST_ALTERNATIVE:
                for piece in range(first[span], stop[span]):
                    joins.setdefault(piece, []).append(span)

        units = []
        for span in self.chosen.tolist():
            best, pieces = own[span][0], range(first[span], stop[span])
            candidates, parts = own[span], []
            if len(pieces) > 1 or first[span] in joins:
                rivals = {other for piece in pieces for other in joins.get(piece, ())} - {span}
                others = [own[other][0] for other in sorted(rivals) if own[other][0].p <= best.p]
                if len(pieces) > 1:
                    singles = np.array([single[piece] for piece in pieces])
                    alone = self._candidates(singles, self.top, self.p_given_extent, spelt)
                    parts = [Unit(each[0].start, each[0].stop, each) for each in alone]
                    others.append(self._apart(span, singles, alone, best))
                candidates = tuple(sorted([*candidates, *others], key=lambda each: -each.p))
            if best.stop - best.start > len(pieces):
                parts = _by_token(tokens, parts or [Unit(best.start, best.stop, candidates)])
            units.append(Unit(best.start, best.stop, candidates[: self.top], True, tuple(parts)))
        return units

    def _apart(
        self, span: int, singles: Array, alone: list[tuple[Candidate, ...]], joined: Candidate
    ) -> Candidate:
        """The pieces of a join as separate words."""
        odds = np.exp(min(self.totals[singles].sum() - self.totals[span], 50))
        p = self.extent_p[span] * odds * np.prod([each[0].p for each in alone])
        text = " ".join(each[0].text for each in alone)
        p_alone = float(np.prod([each[0].p_alone for each in alone]))
        return Candidate(text, min(float(p), joined.p), joined.start, joined.stop, p_alone)

    def _candidates(
        self, spans: Array, top: int | None, p: Array, spelt: Spelt
    ) -> list[tuple[Candidate, ...]]:
        counts = np.diff(self.offsets)[spans].clip(max=top or KEPT)
        rows = ranges(self.offsets[spans], counts)
        first, stop = (np.repeat(ends[spans], counts) for ends in self.spans[:2])
        pieces = self.pieces
        texts = spelt.write(
            self.reading[rows], pieces.is_capital[first], pieces.opens_sentence[first]
        )
        fields = p[rows], pieces.start[first], pieces.stop[stop - 1], self.p_alone[rows]
        flat = list(
            map(Candidate._make, zip(texts, *(field.tolist() for field in fields), strict=True))
        )
        offsets = offsets_of(counts).tolist()
        found = [tuple(flat[a:b]) for a, b in pairwise(offsets)]
        return [_merged(each) for each in found] if spelt.may_repeat else found


def _merged(candidates: tuple[Candidate, ...]) -> tuple[Candidate, ...]:
    """Two readings may have the same preferred form."""
    merged: dict[str, Candidate] = {}
    for each in candidates:
        if same := merged.get(each.text):
            each = each._replace(
                p=min(each.p + same.p, 1), p_alone=min(each.p_alone + same.p_alone, 1)
            )
        merged[each.text] = each
    return tuple(sorted(merged.values(), key=lambda each: -each.p))


def as_printed(tokens: Sequence[Token], place: int, p: float = 1.0) -> Unit:
    token = tokens[place]
    return Unit(place, place + 1, (Candidate(token.text, p, place, place + 1),), p < 1)


def _by_token(tokens: Sequence[Token], parts: list[Unit]) -> list[Unit]:
    """A part for each token. The halves of a hyphenated word are not words, and stay as printed."""
    whole = {part.start: part for part in parts if part.stop - part.start == 1}
    return [
        whole.get(i) or as_printed(tokens, i, 0.0 if tokens[i].kind is Kind.WORD else 1.0)
        for i in range(parts[0].start, parts[-1].stop)
    ]
