"""Which texts, whose work and which days the dashboard shows."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Any

from django import forms
from django.db.models import Q, QuerySet
from django.utils.translation import gettext_lazy as _

from antikva.dashboard.models import Attributed, DaysWork
from antikva.projects.models import Project, User


@dataclass(frozen=True)
class TextTotals:
    pk: int
    title: str
    printer: int | None
    units: int
    checked: int
    accepted: int
    imported: int

    @property
    def undecided(self) -> int:
        return self.units - self.checked - self.accepted - self.imported


def _choice(label: Any) -> forms.Field:
    return forms.TypedChoiceField(label=label, coerce=int, required=False, empty_value=None)


def _day(label: Any) -> forms.Field:
    return forms.DateField(label=label, required=False, widget=forms.TextInput({"type": "date"}))


class Filter(forms.Form):
    text = _choice(_("Text"))
    printer = _choice(_("Printer"))
    person = _choice(_("Person"))
    since = _day(_("From"))
    until = _day(_("Until"))

    def __init__(self, project: Project, data: Any) -> None:
        super().__init__(data)
        self.project = project
        columns = ("pk", "title", "print__printer", "units", "checked", "accepted", "imported")
        rows = project.texts.visible().order_by("pk").values_list(*columns)
        self.all_texts = [TextTotals(*row) for row in rows]
        # Those who have left the project are still behind their work.
        authors = DaysWork.objects.filter(project=project).values("author").distinct()
        people = Q(pk__in=authors) | Q(pk__in=project.memberships.values("user"))
        self.people = {user.pk: str(user) for user in User.objects.filter(people)}
        for name, choices in {
            "text": [(text.pk, text.title) for text in self.all_texts],
            "printer": project.printers.values_list("pk", "name"),
            "person": self.people.items(),
        }.items():
            self.fields[name].choices = sorted(choices, key=lambda each: each[1].casefold())  # type: ignore[attr-defined]
        self.full_clean()

    def clean(self) -> None:
        if (self.chosen("since") or date.min) > (self.chosen("until") or date.max):
            self.add_error("until", _("The period ends before it begins."))

    def chosen(self, name: str) -> Any:
        """None where nothing, or nothing valid, was chosen."""
        return self.cleaned_data.get(name)

    def menus(self) -> list[tuple[forms.BoundField, Any]]:
        return [(self[name], self.chosen(name)) for name in ("text", "printer", "person")]

    @property
    def narrows_work(self) -> bool:
        return any(map(self.chosen, ["person", "since", "until"]))

    @cached_property
    def texts(self) -> list[TextTotals]:
        text, printer = self.chosen("text"), self.chosen("printer")
        return [t for t in self.all_texts if text in (None, t.pk) and printer in (None, t.printer)]

    def rows(self, model: type[Attributed]) -> QuerySet:
        rows = model._default_manager.filter(project=self.project)
        if self.chosen("text") or self.chosen("printer"):
            rows = rows.filter(text__in=[text.pk for text in self.texts])
        elif self._deleted:
            rows = rows.exclude(text__in=self._deleted)
        lookups = {"person": "author", "since": "day__gte", "until": "day__lte"}
        return rows.filter(**{how: self.chosen(n) for n, how in lookups.items() if self.chosen(n)})

    @cached_property
    def _deleted(self) -> list[int]:
        return list(self.project.texts.exclude(deleted_at=None).values_list("pk", flat=True))
