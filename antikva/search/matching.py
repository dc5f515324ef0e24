"""Finding a query's terms in the lexicon, and then their places in the corpus."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import regex
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.db.models.functions import Length
from django.utils.translation import gettext as _

from antikva.search import correspondences, lexicon, queries
from antikva.search.corpus import Corpus
from antikva.search.indexing import Layer
from antikva.search.lexicon import Array
from antikva.search.models import Term
from antikva.search.queries import Condition, Query
from antikva.search.words import unmarked
from antikva.texts.models import State
from normalizer.letters import VARIANTS

# The different forms that a query may have to look at.
MOST_TERMS = 150_000
# A keyboard has no ſ, so s finds it too.
_SHAPES = {usual: f"[{usual}{variant}]" for variant, usual in VARIANTS.items()}


@dataclass
class Matcher:
    corpus: Corpus
    match_case: bool = False
    ignore_accents: bool = False
    _terms_seen: int = 0

    def find(self, query: Query) -> Array:
        """The place of each hit's first word. Raises ValidationError if it is too broad."""
        corpus, length = self.corpus, len(query)
        last = max(len(corpus) - length + 1, 0)
        places = None
        for offset, conditions in enumerate(query):
            for column, ids in map(self._terms, conditions):
                if places is None:
                    places = np.flatnonzero(
                        lexicon.among(corpus[column][offset : offset + last], ids)
                    )
                else:
                    places = places[lexicon.among(corpus[column][places + offset], ids)]
        if places is None:
            return np.flatnonzero(corpus.counts)
        if length > 1:
            places = places[corpus.part_numbers(places) == corpus.part_numbers(places + length - 1)]
        if corpus.states:
            counted = [corpus.counts[places + offset] for offset in range(length)]
            # One unchecked word makes a phrase unchecked.
            holds = np.any if State.UNDECIDED in corpus.states else np.all
            places = places[holds(counted, axis=0)]
        return places

    def _terms(self, condition: Condition) -> tuple[str, list[int]]:
        """The column to look in, and the ids to look for."""
        field, patterns = condition
        is_printed, project = self.corpus.layer is Layer.PRINTED, self.corpus.project.pk
        if field != queries.WORD and is_printed:
            message = _("“%(name)s:” works on normalized words. Choose that layer.")
            raise ValidationError(message % {"name": field})
        if field in (queries.POS, queries.FEATURE):
            wanted = {pattern.casefold() for pattern in patterns}
            tags = lexicon.terms(project, Term.Kind.TAG).values_list("pk", "text")
            return "tag", [pk for pk, tag in tags if wanted & _said(field, tag.casefold())]
        if field == queries.LETTER:
            return "spelling", [pk for each in patterns for pk in self._having_letter(each)]
        if field == queries.WORD:
            kind = Term.Kind.PRINTED if is_printed else Term.Kind.NORMALIZED
            column = "cased" if self.match_case else "term"
        else:
            kind = Term.Kind.LEMMA if field == queries.LEMMA else Term.Kind.SPELLING
            column = kind.name.lower()
        return column, [pk for pattern in patterns for pk in self._matching(kind, pattern)]

    def _having_letter(self, pattern: str) -> Iterator[int]:
        modern, printed = pattern.split("=")
        spellings = correspondences.spellings_of(self.corpus.project.pk, modern, printed)
        return (pk for pk, each_time in spellings.items() if printed in each_time)

    def _matching(self, kind: Term.Kind, pattern: str) -> list[int]:
        candidates = _candidates(lexicon.terms(self.corpus.project.pk, kind), pattern)
        rows = list(candidates.values_list("pk", "text")[: MOST_TERMS - self._terms_seen + 1])
        self._terms_seen += len(rows)
        if self._terms_seen > MOST_TERMS:
            message = _("“%(pattern)s” is too broad: it fits over %(limit)s forms. Add a letter.")
            raise ValidationError(message % {"pattern": pattern, "limit": MOST_TERMS})
        is_spelling = kind == Term.Kind.SPELLING
        # Folding one long string is many times faster than folding each term.
        folded = "\n".join([pattern, *(text.partition("\t")[0] for _pk, text in rows)])
        folded = folded if self.match_case and not is_spelling else folded.lower()
        folded = unmarked(folded) if self.ignore_accents else unicodedata.normalize("NFD", folded)
        pattern, *texts = folded.split("\n")
        fits = _compiled(pattern, {} if is_spelling else _SHAPES).fullmatch
        return [pk for (pk, _text), text in zip(rows, texts, strict=True) if fits(text)]


def _candidates(terms: QuerySet[Term], pattern: str) -> QuerySet[Term]:
    """Those that fit if case and accents are ignored, and perhaps a few more."""
    bare = unmarked(pattern.lower())
    first, *rest = pieces = regex.split(r"[*?]", bare)
    if not rest:
        return terms.filter(bare=bare)
    lookups = {"startswith": first, "endswith": pieces[-1], "contains": max(pieces, key=len)}
    terms = terms.filter(**{f"bare__{name}": piece for name, piece in lookups.items() if piece})
    length = {"length__gte" if "*" in bare else "length": len(bare.replace("*", ""))}
    return terms.alias(length=Length("bare")).filter(**length) if "?" in bare else terms


def _compiled(pattern: str, shapes: dict[str, str]) -> regex.Pattern[str]:
    """For decomposed text. A letter's marks belong to it, so *o* does not find *ö*."""

    def letter(found: regex.Match[str]) -> str:
        if found[0] == "?":
            return r"\P{M}\p{M}*+"
        return "".join(shapes.get(c) or regex.escape(c) for c in found[0]) + r"(?!\p{M})"

    first, *rest = (regex.sub(r".\p{M}*", letter, piece) for piece in pattern.split("*"))
    # Taking each middle piece where it first fits keeps many stars from taking long.
    middle = "".join(f"(?>.*?{piece})" for piece in rest[:-1])
    return regex.compile(f"{first}{middle}.*{rest[-1]}" if rest else first)


def _said(field: str, tag: str) -> set[str]:
    """What a tag answers to, whether it is Universal Dependencies' or emMorph's.

    >>> sorted(_said("pos", "noun\\t[/n][ine]\\t")), sorted(_said("feat", "\\t[/n][pl]\\tcase=ine"))
    (['[/n][ine]', 'n', 'noun'], ['case', 'case=ine', 'ine', 'pl'])
    """
    pos, own, features = tag.split("\t")
    if field == queries.POS:
        return {*pos.split("+"), own, *regex.findall(r"\[/([^]|]+)", own)[-1:]}
    found = set(regex.findall(r"\[([^]/][^]]*)\]", own))
    found |= {part for each in found for part in each.split(".")}
    for name, _equals, values in (each.partition("=") for each in features.split("|") if each):
        found |= {name, *values.split(","), *(f"{name}={value}" for value in values.split(","))}
    return found
