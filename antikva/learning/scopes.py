"""The project, one of its printers or one of its texts: whose model is meant."""

from dataclasses import dataclass
from typing import Self

from django.db.models import Q
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from antikva.projects.models import Project
from antikva.texts.models import Printer, Text, TextQuerySet
from normalizer.knowledge import PRINTER, PROJECT, TEXT


@dataclass(frozen=True)
class Scope:
    project_id: int
    printer: Printer | None = None
    text: Text | None = None

    @classmethod
    def of(cls, text: Text) -> Self:
        return cls(text.project_id, text.print.printer, text)

    @classmethod
    def named(cls, project: Project, name: str) -> Self:
        """The other way from `name`."""
        kind, _dash, pk = name.partition("-")
        if not name:
            return cls(project.pk)
        if kind not in ("text", "printer") or not pk.isdecimal() or len(pk) > 15:
            raise Http404
        if kind == "text":
            return cls.of(get_object_or_404(project.texts.visible(), pk=pk))
        return cls(project.pk, get_object_or_404(project.printers, pk=pk))

    @property
    def name(self) -> str:
        if self.text:
            return f"text-{self.text.pk}"
        return f"printer-{self.printer.pk}" if self.printer else ""

    def __str__(self) -> str:
        return str(self.text or self.printer or _("The whole project"))

    @property
    def own(self) -> dict[str, object]:
        """The fields of a rule made for exactly this scope."""
        printer = None if self.text else self.printer
        return {"project_id": self.project_id, "printer": printer, "text": self.text}

    @property
    def and_wider(self) -> Q:
        """The rules that reach this scope."""
        printer = Q(printer=None) | Q(printer=self.printer)
        return Q(project=self.project_id) & printer & (Q(text=None) | Q(text=self.text))

    def level(self, printer_id: int | None, text_id: int | None = None) -> int:
        """The layer in which something of that printer and text counts here."""
        if self.text and text_id == self.text.pk:
            return TEXT
        return PRINTER if self.printer and printer_id == self.printer.pk else PROJECT

    def texts(self) -> TextQuerySet:
        texts = Text.objects.visible().filter(project=self.project_id)
        if self.text:
            return texts.filter(pk=self.text.pk)
        return texts.filter(print__printer=self.printer) if self.printer else texts
