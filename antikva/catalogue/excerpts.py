"""The pages that a text was taken from, as a form or a spreadsheet's cell lists them."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from django import forms
from django.db.models import Min
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from antikva.catalogue import fields
from antikva.texts.models import Excerpt, Text

MOST_EXCERPTS = 200
_WRITTEN = re.compile(
    r"(?P<first_page>[^–(-]+)(?:[–-](?P<last_page>[^(]+))?(?:\((?P<author>.*)\))?"
)


class ExcerptForm(forms.Form):
    first_page = forms.CharField(label=_("First page"), max_length=32, required=False)
    last_page = forms.CharField(label=_("Last page"), max_length=32, required=False)
    author = fields.Words("authors", label=_("Author"), max_length=200)

    def __init__(self, data: Any = None, *, pages: Sequence[str], **options: Any) -> None:
        super().__init__(data, **options)
        self.pages = pages
        for name, field in self.fields.items():
            field.widget.attrs["aria-label"] = field.label
            if name != "author":
                field.widget.attrs["list"] = "pages"

    def clean(self) -> dict[str, Any]:
        """A row that was emptied gives nothing."""
        given = self.cleaned_data
        if self.errors or not any(given.values()):
            return {}
        if not (first := self._page(given["first_page"])):
            raise forms.ValidationError(gettext("The first page is missing."))
        last = self._page(given["last_page"]) or first
        if self.pages and self.pages.index(last) < self.pages.index(first):
            raise forms.ValidationError(gettext("The last page stands before the first."))
        return {"first_page": first, "last_page": last, "author": given["author"]}

    def _page(self, typed: str) -> str:
        label = typed.strip("[]")[:30]
        if not (label and self.pages) or label in self.pages:
            return label
        for page in self.pages:
            if label.casefold() in (page.casefold(), page.split(".")[-1].strip().casefold()):
                return page
        message = gettext("The text has no page mark [%(page)s].")
        raise forms.ValidationError(message, params={"page": label})


class _Excerpts(forms.BaseFormSet):
    def excerpts(self) -> list[Excerpt]:
        return [Excerpt(**form.cleaned_data) for form in self.forms if form.cleaned_data]

    def clean(self) -> None:
        if not any(self.errors):
            _refuse_overlaps(self.excerpts(), self.form_kwargs["pages"])


ExcerptForms = forms.formset_factory(
    ExcerptForm, _Excerpts, extra=3, max_num=MOST_EXCERPTS, validate_max=True
)


def _refuse_overlaps(excerpts: Sequence[Excerpt], pages: Sequence[str]) -> None:
    if not pages:
        return
    spans = sorted((pages.index(each.first_page), pages.index(each.last_page)) for each in excerpts)
    for (_first, last), (following, _last) in pairwise(spans):
        if following <= last:
            message = gettext("Page %(page)s is in two excerpts. Give it to one of them.")
            raise forms.ValidationError(message, params={"page": pages[following]})


def pages_of(text: Text) -> list[str]:
    """The labels of its page marks, in order."""
    marked = text.tokens.exclude(page="").values("page").annotate(start=Min("position"))
    return [row["page"] for row in marked.order_by("start")]


def written(excerpts: Sequence[Excerpt]) -> str:
    return "; ".join(map(str, excerpts))


def read(cell: str, text: Text) -> list[Excerpt]:
    """From `1r–4v (Heltai Gáspár); 9r`. Raises ValidationError."""
    pages, found = pages_of(text), []
    for piece in filter(fields.is_known, map(str.strip, cell.split(";"))):
        if not (parts := _WRITTEN.fullmatch(piece)):
            message = gettext("“%(text)s” is not an excerpt such as 1r–4v (Heltai Gáspár).")
            raise forms.ValidationError(message, params={"text": piece[:40]})
        form = ExcerptForm(parts.groupdict(""), pages=pages)
        if not form.is_valid():
            raise forms.ValidationError([str(e) for errors in form.errors.values() for e in errors])
        found.append(Excerpt(**form.cleaned_data))
    _refuse_overlaps(found, pages)
    return found


def replace(text: Text, excerpts: Sequence[Excerpt]) -> None:
    with Text.writing(text.pk):
        text.excerpts.all().delete()
        text.excerpts.add(*excerpts, bulk=False)
