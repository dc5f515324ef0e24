from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from antikva.catalogue import fields
from antikva.catalogue.entries import Entry, prints_of
from antikva.texts.models import Print


class PrintFields(forms.Form):
    """A spreadsheet's cells and a change in bulk are cleaned by these fields too."""

    rmny = fields.RmnyNumber(label=_("RMNy"), help_text=_("Such as 88a or 304/1."))
    title = fields.Words(label=_("Title"), max_length=1000)
    authors = fields.Authors(
        "authors",
        label=_("Authors"),
        max_length=2000,
        help_text=_("With semicolons between them. Leave it empty if they are unknown."),
    )
    year = fields.Year(label=_("Year"), help_text=_("1565? if it is uncertain."))
    place = fields.Words("places", label=_("Place"), max_length=200)
    printer = fields.Words("printers", label=_("Printer"), max_length=200)
    genre = fields.Words("genres", label=_("Genre"), max_length=200)
    pages = fields.Count("pages", label=_("Extent in pages"))
    words = fields.Count("words", label=_("Extent in words"))
    survival = fields.Choice(
        dict(Print.Survival.choices),
        {
            **dict.fromkeys(["complete", "egesz", "ep", "fennmaradt"], "whole"),
            **dict.fromkeys(["fragment", "fragmentary", "toredek", "toredekben"], "fragments"),
            **dict.fromkeys(["not at all", "nem maradt fenn"], "lost"),
        },
        label=_("Survives"),
    )
    source = fields.Choice(
        dict(Print.Source.choices),
        dict.fromkeys(["fakszimile", "faksimile"], "facsimile"),
        label=_("Transcribed from"),
    )
    in_full = fields.YesOrNo(label=_("Transcribed in full"), required=False)
    left_out = fields.Words("reasons", label=_("Reason for leaving it out"), max_length=1000)


FIELDS = PrintFields.base_fields


class PrintForm(PrintFields):
    def __init__(self, entry: Entry, data: Any = None) -> None:
        super().__init__(data, initial=dict(entry.values()))
        self.entry = entry
        # What the page showed is sent back, so that saving keeps others' changes to other fields.
        for field in self.fields.values():
            field.show_hidden_initial = True

    def clean_rmny(self) -> str:
        number: str = self.cleaned_data["rmny"]
        others = prints_of(self.entry.print.project).exclude(pk=self.entry.print.pk)
        if number and others.filter(rmny=number).exists():
            raise forms.ValidationError(gettext("Another print has this number."))
        return number

    def clean(self) -> None:
        if not (self.errors or self.cleaned_data["rmny"] or self.cleaned_data["title"]):
            raise forms.ValidationError(gettext("A print needs an RMNy number or a title."))

    def changes(self) -> dict[str, Any]:
        names = [*self.changed_data, *([] if self.entry.print.title else ["title"])]
        return {name: self.cleaned_data[name] for name in names}
