"""What a spreadsheet would change in the catalogue, and changing it."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from antikva.catalogue import entries, excerpts, sheet
from antikva.catalogue.alphabet import loosely
from antikva.catalogue.entries import Entry
from antikva.catalogue.fields import tidy
from antikva.catalogue.forms import FIELDS
from antikva.catalogue.sheet import Fault, Row, Sheet
from antikva.projects.models import Project
from antikva.texts.models import Excerpt, Print, Text


@dataclass
class Change:
    row: int
    entry: Entry
    values: dict[str, Any]
    # Those that move to this print.
    texts: list[Text]
    # Of its one text, if they change.
    excerpts: list[Excerpt] | None = None

    @property
    def is_new(self) -> bool:
        return self.entry.print.pk is None

    def differences(self) -> Iterator[tuple[str, str, str]]:
        """Each field's label, and its value before and after."""
        before = self.entry.values()
        for name, value in self.values.items():
            yield str(FIELDS[name].label), sheet.shown(name, before[name]), sheet.shown(name, value)
        for text in self.texts:
            yield _("Text"), "", text.title
        if self.excerpts is not None:
            old, new = map(excerpts.written, (self.entry.excerpts, self.excerpts))
            yield _("Excerpts"), old, new


@dataclass
class Plan:
    faults: list[Fault]
    ignored: list[str]
    # What is passed over, and keeps nothing else from being imported.
    notes: list[Fault]
    changes: list[Change] = field(default_factory=list)
    unchanged: int = 0

    @property
    def added(self) -> int:
        return sum(change.is_new for change in self.changes)

    @property
    def changed(self) -> int:
        return len(self.changes) - self.added

    @property
    def digest(self) -> str:
        """It differs if the catalogue has changed since the plan was shown."""
        said = [
            (c.entry.print.pk, c.values, c.entry.values(), [text.pk for text in c.texts])
            for c in self.changes
        ]
        return hashlib.sha256(repr(said).encode()).hexdigest()

    def carry_out(self) -> None:
        for change in self.changes:
            entries.save(change.entry, change.values)
        for change in self.changes:
            for text in change.texts:
                entries.attach(text, change.entry)
            if change.excerpts is not None:
                [text] = *change.entry.texts, *change.texts
                excerpts.replace(text, change.excerpts)


def plan(project: Project, read: Sheet) -> Plan:
    matcher = _Matcher(project)
    found = Plan(list(read.faults), read.ignored, matcher.notes)
    for row in read.rows:
        try:
            change = matcher.change(row)
        except ValidationError as error:
            found.faults.append(Fault(row.number, "", " ".join(error.messages)))
            continue
        if any(change.differences()):
            found.changes.append(change)
        else:
            found.unchanged += 1
    found.faults.sort(key=lambda fault: fault.row)
    return found


class _Matcher:
    """A row finds its print by Antikva's key, else by RMNy number, else by title."""

    def __init__(self, project: Project) -> None:
        self.project = project
        listed = entries.listed(project)
        self.by_key = {sheet.key_of(project, entry): entry for entry in listed}
        self.by_number = {entry.print.rmny: entry for entry in listed if entry.print.rmny}
        self.by_title: dict[str, list[Entry]] = defaultdict(list)
        self.texts: dict[str, list[Text]] = defaultdict(list)
        for entry in listed:
            self.by_title[loosely(entry.title)].append(entry)
            for text in entry.texts:
                self.texts[tidy(text.title).casefold()].append(text)
        self.printers = {
            name.casefold(): printer.name
            for printer in project.printers.all()
            for name in (*printer.other_names, printer.name)
        }
        # The row that first spoke of each print, number and text.
        self.claims: dict[object, int] = {}
        self.notes: list[Fault] = []

    def change(self, row: Row) -> Change:
        values = dict(row.values)
        if printer := values.get("printer"):
            values["printer"] = self.printers.setdefault(printer.casefold(), printer)
        entry = self._find(row) or Entry(Print(project=self.project))
        before = entry.values()
        after = {**before, **values}
        if not (after["rmny"] or after["title"]):
            raise ValidationError(_("A print needs an RMNy number or a title."))
        if self.by_number.get(after["rmny"], entry) is not entry:
            raise ValidationError(_("Another print has this number."))
        same_print = _("It is the same print as row %(row)s.")
        self._claim(entry, row, same_print)
        if after["rmny"] or not entry.print.pk:
            self._claim(after["rmny"] or (loosely(after["title"]), after["year"]), row, same_print)
        changed = {name: value for name, value in values.items() if value != before[name]}
        moved = list(self._texts(row, entry))
        return Change(row.number, entry, changed, moved, self._excerpts(row, entry, moved))

    def _find(self, row: Row) -> Entry | None:
        number, title = row.values.get("rmny"), loosely(row.values.get("title", ""))
        if known := self.by_key.get(row.key) or self.by_number.get(number or ""):
            return known
        year = int(row.values.get("year", "").strip("?") or 0)
        # Two editions of one work differ in their numbers or their years.
        namesakes = [
            entry
            for entry in self.by_title.get(title, [])
            if title and not (number and (entry.print.rmny or entry in self.claims))
        ]
        if year and (len(namesakes) > 1 or not number):
            namesakes = [entry for entry in namesakes if entry.print.year in (year, None)]
        if len(namesakes) > 1:
            raise ValidationError(_("Several prints have this title. Give their RMNy numbers."))
        return namesakes[0] if namesakes else None

    def _texts(self, row: Row, entry: Entry) -> Iterator[Text]:
        """Those that the row names, and that now belong to another print."""
        if row.texts in ("", sheet.texts_of(entry)):
            return
        for title in filter(None, map(str.strip, row.texts.split(sheet.TEXTS_APART.strip()))):
            namesakes = self.texts.get(title.casefold(), [])
            if any(text.print_id == entry.print.pk for text in namesakes):
                continue
            if len(namesakes) > 1:
                message = _("Several texts are called “%(title)s”. Rename one of them.")
                raise ValidationError(message % {"title": title[:100]})
            if not namesakes:
                note = _("No text is called “%(title)s”.") % {"title": title[:100]}
                self.notes.append(Fault(row.number, _("Texts"), note))
                continue
            self._claim(namesakes[0], row, _("Row %(row)s names the same text."))
            yield namesakes[0]

    def _excerpts(self, row: Row, entry: Entry, moved: list[Text]) -> list[Excerpt] | None:
        before, texts = excerpts.written(entry.excerpts), [*entry.texts, *moved]
        if row.excerpts in ("", before):
            return None
        if len(texts) != 1:
            note = _("Excerpts are imported only for a print that has one text.")
            self.notes.append(Fault(row.number, _("Excerpts"), note))
            return None
        found = excerpts.read(row.excerpts, texts[0])
        return None if excerpts.written(found) == before else found

    def _claim(self, thing: object, row: Row, message: str) -> None:
        if (first := self.claims.setdefault(thing, row.number)) != row.number:
            raise ValidationError(message % {"row": first})
