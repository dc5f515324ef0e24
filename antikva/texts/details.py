"""Between the catalogue and what files say about their texts."""

import re

from antikva.projects.models import Project
from antikva.texts.models import Print, Printer, Text
from normalizer.formats.document import Details

# A print's fields by their names in files, whose values are in English whoever exports them.
_WORDS = {"rmny": "rmny", "print_title": "title", "genre": "genre"}
_NUMBERS = {"extent_pages": "pages", "extent_words": "words"}
_CHOICES = {"survival": "survival", "transcribed_from": "source"}
_FLAGS = {"year_uncertain": "year_is_uncertain", "transcribed_in_full": "in_full"}
_EXCERPT = re.compile(r"([^–(;]{1,30}?)(?:–([^(;]{1,30}?))?(?: \(([^;]{1,200})\))?")


def details_of(text: Text) -> Details:
    """What every export carries."""
    source = text.print
    more = {
        name: "yes" if name in _FLAGS else str(value)
        for name, field in (_WORDS | _NUMBERS | _CHOICES | _FLAGS).items()
        if (value := getattr(source, field))
    }
    if excerpts := "; ".join(map(str, text.excerpts.all())):
        more["excerpts"] = excerpts
    printer = str(source.printer or "")
    return Details(text.title, "; ".join(source.authors), printer, source.place, source.year, more)


def new_print(project: Project, details: Details, printer: Printer | None) -> Print:
    """What an uploaded file says of its print, unless the catalogue lists that RMNy number."""
    said, source = details.more, Print(project=project, printer=printer, year=details.year)
    if (
        listed := said.get("rmny")
        and project.prints.filter(rmny=said["rmny"], deleted_at=None).first()
    ):
        return listed
    source.authors = [name.strip()[:200] for name in details.author.split(";") if name.strip()]
    source.place = details.place[:200]
    for name, field in _WORDS.items():
        setattr(source, field, said.get(name, "")[: getattr(Print, field).field.max_length])
    for name, field in _NUMBERS.items():
        if re.fullmatch(r"[0-9]{1,9}", said.get(name, "")):
            setattr(source, field, int(said[name]))
    for name, field in _CHOICES.items():
        if said.get(name) in dict(getattr(Print, field).field.choices):
            setattr(source, field, said[name])
    for name, field in _FLAGS.items():
        setattr(source, field, said.get(name) == "yes")
    source.save()
    return source


def add_excerpts(text: Text, details: Details) -> None:
    for found in filter(
        None, map(_EXCERPT.fullmatch, details.more.get("excerpts", "").split("; "))
    ):
        first, last, author = found.groups("")
        text.excerpts.create(first_page=first, last_page=last or first, author=author)
