"""One printer's name is often spelt in several ways."""

from collections.abc import Sequence
from itertools import combinations

from django.db import transaction
from rapidfuzz import fuzz

from antikva.catalogue.alphabet import loosely
from antikva.learning import ranking
from antikva.learning.scopes import Scope
from antikva.projects.models import Project
from antikva.texts.models import Printer

# Of 100. Hoffhalter and Hofhalter are above it; Huszár Gál and Huszár Dávid are below.
ALIKE = 85


def alike(printers: Sequence[Printer]) -> list[tuple[Printer, Printer]]:
    """The order of the names does not matter, and a surname alone is like the full name."""
    named = [(loosely(printer.name), printer) for printer in printers]
    return [
        (one, other)
        for (name, one), (other_name, other) in combinations(named, 2)
        if fuzz.token_set_ratio(name, other_name) >= ALIKE
    ]


@transaction.atomic
def merge(project: Project, printers: Sequence[Printer], name: str) -> Printer:
    """Their prints, rules and editions go to one printer, who is still found by the old names."""
    kept = next((printer for printer in printers if printer.name == name), printers[0])
    others = [printer.pk for printer in printers if printer != kept]
    for rows in project.prints, project.rules, project.editions:
        rows.filter(printer__in=others).update(printer=kept)
    project.printers.filter(pk__in=others).delete()
    names = {old for printer in printers for old in (printer.name, *printer.other_names)}
    kept.name, kept.other_names = name, sorted(names - {name})
    kept.save()
    if others:
        ranking.renew(Scope(project.pk, kept))
    return kept
