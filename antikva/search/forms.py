from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from antikva.catalogue.alphabet import sounds
from antikva.catalogue.entries import Entry
from antikva.catalogue.filters import FACETS, PrintFilter
from antikva.projects.models import Project
from antikva.search import queries
from antikva.search.corpus import Corpus, parts_of
from antikva.search.indexing import Layer
from antikva.search.lexicon import Array
from antikva.search.matching import Matcher
from antikva.search.words import plain
from antikva.texts.models import CHECKED, State

LONGEST_QUERY = 300
MOST_LETTERS = 6
STATES = {
    "yes": CHECKED,
    "imported": (*CHECKED, State.IMPORTED),
    "no": (State.UNDECIDED, State.ACCEPTED),
}


def _choice(label: Any, choices: dict[str, Any]) -> forms.ChoiceField:
    """The first is the default, and its value is empty, so that URLs stay short."""
    return forms.ChoiceField(label=label, required=False, choices=choices)


class QueryForm(PrintFilter):
    q = forms.CharField(
        label=_("Word or phrase"),
        required=False,
        max_length=LONGEST_QUERY,
        widget=forms.SearchInput({"class": "print", "autocomplete": "off", "spellcheck": "false"}),
    )
    case = forms.BooleanField(label=_("Match case"), required=False)
    unaccented = forms.BooleanField(label=_("Ignore accents"), required=False)
    checked = _choice(
        _("Forms"),
        {
            "": _("all"),
            "yes": _("checked by a person"),
            "imported": _("checked or imported"),
            "no": _("the machine’s alone"),
        },
    )

    query: queries.Query = []

    def choices(self) -> list[forms.BoundField]:
        """The lists that stand beside the query."""
        return [field for field in self if field.name not in QueryForm.base_fields] + [
            self["checked"]
        ]

    def clean(self) -> None:
        typed = self.cleaned_data.get("q")
        self.query = queries.parse(typed) if typed else []

    def modern_words(self) -> str | None:
        """The query, if it means the same on the other tabs."""
        is_modern = self.query and self.cleaned_data.get("layer") != "original"
        return self.cleaned_data["q"] if is_modern else None

    def corpus(self, project: Project, entries: Sequence[Entry]) -> Corpus:
        parts = parts_of(project, self.choose(entries))
        parts = [part for part in parts if self.admits("author", part.facet("author"))]
        layer = Layer.PRINTED if self.cleaned_data.get("layer") == "original" else Layer.NORMALIZED
        return Corpus(project, parts, layer, STATES.get(self.cleaned_data["checked"], ()))

    def find(self, corpus: Corpus) -> Array:
        """With no query, every word that counts."""
        asked = self.cleaned_data
        return Matcher(corpus, asked["case"], asked["unaccented"]).find(self.query)


LAYERS = {"": _("normalized"), "original": _("transcription")}


class ConcordanceForm(QueryForm):
    layer = _choice(_("Layer"), LAYERS)
    order = _choice(
        _("Sort by"),
        {"": _("year"), "left": _("left context"), "right": _("right context"), "hit": _("hit")},
    )


class WordsForm(QueryForm):
    def clean(self) -> None:
        super().clean()
        if len(self.query) > 1:
            raise forms.ValidationError(gettext("This list is of single words. Type one pattern."))

    def clean_q(self) -> str:
        return str(self.cleaned_data["q"]) if self.cleaned_data["q"] != "*" else ""


class FrequencyForm(WordsForm):
    layer = _choice(_("Layer"), {**LAYERS, "lemma": _("lemma")})
    sort = _choice(_("Sort by"), {"": _("frequency"), "alphabet": _("alphabet")})


class VariantsForm(QueryForm):
    of = _choice(
        _("Spellings of"), {"": _("what is typed"), "word": _("a word"), "letter": _("letters")}
    )
    by = _choice(
        _("By year and by"),
        {"": FACETS["printer"], **{name: FACETS[name] for name in ("place", "author", "genre")}},
    )

    # Empty if a word is asked for.
    letters = ""

    def clean(self) -> None:
        """One letter of the alphabet is taken for that letter, unless the word is chosen."""
        typed, chosen = plain(self.cleaned_data.get("q", "")).lower(), self.cleaned_data.get("of")
        is_letter = typed.isalpha() and len(sounds(typed)) == 1
        if not typed or chosen == "word" or not (chosen or is_letter):
            super().clean()
        elif typed.isalpha() and len(typed) <= MOST_LETTERS:
            self.letters = typed
        else:
            message = gettext("Type a modern letter or a few, such as ö, gy or ssz.")
            raise forms.ValidationError(message)

    def query_for(self, spelling: str) -> str:
        """What finds the occurrences of one of the spellings, if a query can say that."""
        if self.letters:
            return f"{queries.LETTER}:{self.letters}={spelling}"
        original = spelling.partition(" (")[0].replace(" ", "_")
        words = self.cleaned_data["q"].strip('„“”"')
        return f"{words}+{queries.SPELT}:{original}" if len(self.query) == 1 else ""
