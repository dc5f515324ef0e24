"""Choosing prints by the catalogue's fields, for the catalogue itself and for searches."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from django import forms
from django.utils.translation import gettext_lazy as _

from antikva.catalogue.alphabet import loosely, sort_key
from antikva.catalogue.entries import Entry
from antikva.texts.models import Print

FACETS = {"place": _("Place"), "printer": _("Printer"), "author": _("Author"), "genre": _("Genre")}
# A facet's value in a URL, for the prints where it is not known.
UNKNOWN = "?"


class Select(NamedTuple):
    name: str
    label: Any
    chosen: str
    options: Mapping[str, Any]


class PrintFilter(forms.Form):
    print = forms.CharField(label=_("RMNy or title"), required=False, max_length=1000)
    since = forms.IntegerField(label=_("From year"), required=False)
    until = forms.IntegerField(label=_("To year"), required=False)
    place = forms.CharField(required=False)
    printer = forms.CharField(required=False)
    author = forms.CharField(required=False)
    genre = forms.CharField(required=False)
    survival = forms.CharField(required=False)
    source = forms.CharField(required=False)

    @property
    def narrows(self) -> bool:
        return any(self.data.get(name) for name in PrintFilter.base_fields)

    def choose(self, entries: Sequence[Entry]) -> list[Entry]:
        """The form must be valid."""
        asked, chosen = self.cleaned_data, list(entries)
        if words := loosely(asked["print"]).removeprefix("rmny "):
            numbered = [entry for entry in chosen if loosely(entry.print.rmny) == words]
            chosen = numbered or [entry for entry in chosen if words in _titles(entry)]
        if asked["since"] or asked["until"]:
            years = range(asked["since"] or 1, (asked["until"] or 9999) + 1)
            chosen = [entry for entry in chosen if (entry.print.year or 0) in years]
        for name in *FACETS, "survival", "source":
            if asked[name]:
                chosen = [entry for entry in chosen if self.admits(name, entry.facet(name))]
        return chosen

    def admits(self, name: str, values: Sequence[str]) -> bool:
        asked = self.cleaned_data[name]
        return not asked or ("" if asked == UNKNOWN else asked) in values

    def selects(self, entries: Sequence[Entry]) -> Iterator[Select]:
        """A value that was asked for stays on offer, even if no print has it any longer."""
        unknown = {UNKNOWN: _("unknown")}
        for name, label in FACETS.items():
            chosen = self.data.get(name, "")
            values = {value for entry in entries for value in entry.facet(name)} | {chosen}
            known = sorted(values - {"", UNKNOWN}, key=sort_key)
            yield Select(name, label, chosen, {value: value for value in known} | unknown)
        for name, label, choices in (
            ("survival", _("Survives"), Print.Survival.choices),
            ("source", _("Transcribed from"), Print.Source.choices),
        ):
            yield Select(name, label, self.data.get(name, ""), dict(choices) | unknown)


def _titles(entry: Entry) -> str:
    return loosely(" ".join([entry.print.title, *(text.title for text in entry.texts)]))


class CatalogueFilter(PrintFilter):
    status = forms.ChoiceField(
        label=_("Corpus"),
        required=False,
        choices={"": "", "in": _("has a text"), "out": _("has no text")},
    )

    def choose(self, entries: Sequence[Entry]) -> list[Entry]:
        status = self.cleaned_data["status"]
        return [e for e in super().choose(entries) if status in ("", "in" if e.texts else "out")]
