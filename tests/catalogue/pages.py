"""Making catalogue entries, and reading the pages that show them."""

import html
import re

from antikva.catalogue import entries
from antikva.catalogue.entries import Entry
from antikva.catalogue.forms import FIELDS
from antikva.texts.models import Print
from normalizer.formats import sheets


def catalogued(project, text=None, **typed):
    """A print with those fields as a person would type them: the text's own, or a new one."""
    entry = entries.listed(project, [text.print_id])[0] if text else Entry(Print(project=project))
    entries.save(entry, {name: FIELDS[name].clean(str(value)) for name, value in typed.items()})
    return entry.print


def table(client, path, **query):
    """A page's spreadsheet, each row by its headers."""
    response = client.get(path, {"download": "csv", **query})
    assert response["Content-Type"].startswith("text/csv"), said(response)
    header, *rows = sheets.read_rows(response.content)
    return [dict(zip(header, row, strict=True)) for row in rows if row]


def said(response):
    """The page's messages and errors."""
    found = re.findall(r'class="(?:notice|errorlist)[^>]*>(?:<li>)?([^<]*)', response.text)
    return html.unescape(" ".join(found))
