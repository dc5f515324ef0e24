from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from antikva.catalogue import fields
from antikva.catalogue.entries import Entry, prints_of
from antikva.texts.models import Print

MOST_EXCERPTS = 200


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


class ExcerptForm(forms.Form):
    first_page = forms.CharField(label=_("First page"), max_length=32)
    last_page = forms.CharField(label=_("Last page"), max_length=32, required=False)
    author = fields.Words("authors", label=_("Author"), max_length=200)

    def __init__(self, pages: Sequence[str], **options: Any) -> None:
        super().__init__(**options)
        self.pages = pages
        self.fields["first_page"].required = False
        for name, field in self.fields.items():
            field.widget.attrs["aria-label"] = field.label
            if name != "author":
                field.widget.attrs["list"] = "pages"

    def clean(self) -> dict[str, Any]:
        """A row that was emptied gives nothing."""
        given = self.cleaned_data
        if self.errors or not any(given.values()):
            return {}
        if not given["first_page"]:
            raise forms.ValidationError(gettext("The first page is missing."))
        first = self._page(given["first_page"])
        last = self._page(given["last_page"] or first)
        if self.pages and self.pages.index(last) < self.pages.index(first):
            raise forms.ValidationError(gettext("The last page stands before the first."))
        return {"first_page": first, "last_page": last, "author": given["author"]}

    def _page(self, typed: str) -> str:
        label = typed.strip("[]")[:30]
        if not self.pages or label in self.pages:
            return label
        for page in self.pages:
            if label.casefold() in (page.casefold(), page.split(".")[-1].strip().casefold()):
                return page
        message = gettext("The text has no page mark [%(page)s].")
        raise forms.ValidationError(message, params={"page": label})


class _Excerpts(forms.BaseFormSet):
    def excerpts(self) -> list[dict[str, str]]:
        return [form.cleaned_data for form in self.forms if form.cleaned_data]

    def clean(self) -> None:
        pages = self.form_kwargs["pages"]
        if any(self.errors) or not pages:
            return
        spans = sorted(
            (pages.index(each["first_page"]), pages.index(each["last_page"]))
            for each in self.excerpts()
        )
        for (_first, last), (following, _last) in pairwise(spans):
            if following <= last:
                message = gettext("Page %(page)s is in two excerpts. Give it to one of them.")
                raise forms.ValidationError(message, params={"page": pages[following]})


ExcerptForms = forms.formset_factory(
    ExcerptForm, _Excerpts, extra=3, max_num=MOST_EXCERPTS, validate_max=True
)
