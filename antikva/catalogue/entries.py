"""A project's prints, each with its texts."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.text import Truncator

from antikva.catalogue.alphabet import sort_key
from antikva.catalogue.fields import RMNY
from antikva.learning import ranking
from antikva.learning.scopes import Scope
from antikva.projects.models import Project
from antikva.texts.models import Excerpt, Print, Text
from antikva.texts.uploads import find_printer

# Each field as a form cleans it: text, but for `in_full`.
Values = Mapping[str, Any]


@dataclass(eq=False)
class Entry:
    print: Print
    texts: Sequence[Text] = ()
    excerpts: Sequence[Excerpt] = ()

    @property
    def title(self) -> str:
        """A print that came with an upload goes by its text's title until it has its own."""
        return self.print.title or (self.texts[0].title if self.texts else "")

    @property
    def name(self) -> str:
        number = self.print.rmny and f"RMNy {self.print.rmny}"
        return ", ".join(filter(None, [number, Truncator(self.title).chars(60)]))

    @property
    def authors(self) -> list[str]:
        """Also those that only an excerpt names."""
        named = [excerpt.author for excerpt in self.excerpts if excerpt.author]
        return list(dict.fromkeys([*self.print.authors, *named]))

    def facet(self, name: str) -> list[str]:
        """What it is counted and filtered under. The empty string stands for unknown."""
        if name == "author":
            return self.authors or [""]
        return [str(getattr(self.print, name) or "")]

    def values(self) -> Values:
        plain = "rmny", "place", "printer", "genre", "pages", "words", "survival", "source"
        return {
            **{name: str(getattr(self.print, name) or "") for name in plain},
            "title": self.title,
            "authors": "; ".join(self.print.authors),
            "year": self.print.dated,
            "in_full": self.print.in_full,
            "left_out": self.print.left_out,
        }


def prints_of(project: Project) -> QuerySet[Print]:
    """A nameless print goes with its last text, and a removed one is back if its text is."""
    has_text = Exists(Text.objects.visible().filter(print=OuterRef("pk")))
    return project.prints.filter(Q(has_text) | (Q(deleted_at=None) & ~Q(rmny="", title="")))


def listed(project: Project, only: Iterable[int] | None = None) -> list[Entry]:
    """By year, and then by RMNy number."""
    prints, texts = prints_of(project), project.texts.visible().order_by("pk")
    if only is not None:
        prints = prints.filter(pk__in=only)
        texts = texts.filter(print__in=prints)
    texts_of, excerpts_of = defaultdict(list), defaultdict(list)
    print_of = {}
    for text in texts:
        texts_of[text.print_id].append(text)
        print_of[text.pk] = text.print_id
    for excerpt in Excerpt.objects.filter(text__project=project):
        excerpts_of[print_of.get(excerpt.text_id)].append(excerpt)
    printers = {printer.pk: printer for printer in project.printers.all()}
    found = []
    for each in prints:
        Print.printer.field.set_cached_value(each, printers.get(each.printer_id or 0))
        found.append(Entry(each, texts_of[each.pk], excerpts_of[each.pk]))
    return sorted(found, key=lambda e: (e.print.year or 9999, rmny_key(e.print.rmny), e.print.pk))


def rmny_key(number: str) -> tuple[str, int, str, int]:
    """
    >>> sorted(["", "304/2", "88a", "App. 3", "304/10", "100", "88"], key=rmny_key)
    ['88', '88a', '100', '304/2', '304/10', 'App. 3', '']
    """
    if not (found := RMNY.fullmatch(number.lower())):
        return "~", 0, number, 0
    return found["series"] or "", int(found["number"]), found["letter"], int(found["part"] or 0)


def ordered(entries: Iterable[Entry], order: str) -> list[Entry]:
    """By a field, backwards if a minus stands before its name. The unknown always come last."""
    name = order.removeprefix("-")
    keys: dict[str, Callable[[Entry], Any]] = {
        "rmny": lambda entry: entry.print.rmny and rmny_key(entry.print.rmny),
        "year": lambda entry: entry.print.year,
        "extent": lambda entry: (
            any(size := (entry.print.pages or 0, entry.print.words or 0)) and size
        ),
        "texts": lambda entry: (len(entry.texts), sort_key(entry.print.left_out)),
    }
    key = keys.get(name, lambda entry: (text := entry.values().get(name)) and sort_key(str(text)))
    keyed = [(key(entry), entry) for entry in entries]
    known = sorted((k for k in keyed if k[0]), key=lambda k: k[0], reverse=order != name)
    return [entry for _, entry in known] + [entry for value, entry in keyed if not value]


def save(entry: Entry, values: Values) -> None:
    """Change the fields that `values` names, and no others."""
    row, printer_before = entry.print, entry.print.printer_id
    written = set(values)
    for name, value in values.items():
        if name == "authors":
            row.authors = value.split("; ") if value else []
        elif name == "year":
            row.year, row.year_is_uncertain = int(value.strip("?") or 0) or None, "?" in value
            written.add("year_is_uncertain")
        elif name == "printer":
            row.printer = find_printer(row.project, value)
        elif name in ("pages", "words"):
            setattr(row, name, int(value) if value else None)
        else:
            setattr(row, name, value)
    row.save(update_fields=written if row.pk else None)
    if row.printer_id != printer_before:
        _rank_anew(row.project, entry.texts)


@transaction.atomic
def attach(text: Text, entry: Entry) -> None:
    """Move a text to a print. If it leaves a nameless one, what was known of that goes along."""
    if text.print_id == entry.print.pk:
        return
    [left] = listed(entry.print.project, [text.print_id])
    with Text.writing(text.pk) as locked:
        locked.print = entry.print
    if len(left.texts) == 1 and not (left.print.rmny or left.print.title):
        known = entry.values()
        save(entry, {name: value for name, value in left.values().items() if not known[name]})
    if entry.print.printer_id != left.print.printer_id:
        _rank_anew(entry.print.project, [locked])


def remove(entry: Entry) -> None:
    Print.objects.filter(pk=entry.print.pk).update(deleted_at=timezone.now())


def _rank_anew(project: Project, texts: Sequence[Text]) -> None:
    """A text is ranked with what was learnt for its printer, if anything has been learnt."""
    if texts and (project.versions.exists() or project.rules.exists()):
        for text in texts:
            ranking.renew(Scope(project.pk, text=text))
