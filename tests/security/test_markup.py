"""Markup and formulas in all that people can name or write stay text, wherever links lead."""

import csv
import io
import zipfile
from urllib.parse import parse_qsl, quote, urljoin, urlsplit

import pytest
from lxml import etree, html

from antikva.learning import estimation
from antikva.projects.models import Project, User
from antikva.proofreading.commands import Comment, Correct
from antikva.texts.models import Print, Scan, SourceFile, Text
from normalizer.formats.files import FORMATS
from tests.backups.installation import fill
from tests.building import decide, perform, run_jobs

MARKUP = """=1+1"'><zzz/zzz=1>&"""
EDITORS_FRAGMENTS = "unit occurrences work consistency find threshold explanation completions"


@pytest.fixture
def text(db, client):
    text, anna = fill(), User.objects.get(username="anna")
    token = text.tokens.get(transcription="Kegyes")
    perform(text, anna, Correct, token=token.pk, before="Kegyes", after=MARKUP)
    perform(text, anna, Comment, token=token.pk, body=MARKUP)
    decide(text, anna, token.position, MARKUP)
    decide(text, anna, token.position + 1, MARKUP)
    User.objects.update(name=MARKUP)
    Project.objects.update(name=MARKUP, guidelines=MARKUP)
    Print.objects.update(title=MARKUP, authors=[MARKUP], place=MARKUP, genre=MARKUP, rmny=MARKUP)
    text.project.printers.update(name=MARKUP)
    Text.objects.update(title=MARKUP)
    for files in (SourceFile, Scan):
        files.objects.update(name=MARKUP)
    estimation.request(text.project)
    run_jobs()
    client.force_login(anna)
    return text


def check(response):
    """Returns the links of a page."""
    kind, data = response["Content-Type"], response.getvalue()
    if "html" in kind and data.strip():
        assert "default-src 'self'" in response["Content-Security-Policy"]
        page = html.fromstring(data.decode())
        assert not page.xpath("//zzz | //@zzz")
        return page.xpath("//a/@href | //@hx-get")
    name = response.get("Content-Disposition", "")
    assert "<" not in name
    if data.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(data)) as members:
            for member in (name for name in members.namelist() if name.endswith(".xml")):
                check_xml(members.read(member))
    elif data.startswith(b"<?xml"):
        check_xml(data)
    elif ".csv" in name or ".tsv" in name:
        lines = io.StringIO(data.decode("utf-8-sig"))
        rows = csv.reader(lines, delimiter="," if ".csv" in name else "\t")
        assert not [cell for row in rows for cell in row if cell.startswith("=")]
    return []


def check_xml(data):
    """A spreadsheet's formula is an element `f`."""
    formula = "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}f"
    assert not list(etree.fromstring(data).iter("{*}zzz", formula))


def test_in_every_page_and_export(text, client):
    token, typed = text.tokens.get(transcription=MARKUP), quote(MARKUP)
    asked = "&".join(f"{name}={typed}" for name in ("word", "form", "original", "typed"))
    waiting = ["/", f"/projects/{text.project_id}/search/?q=oluas*"]
    waiting += [f"/projects/{text.project_id}/search/?q={typed}"]
    waiting += [
        f"/texts/{text.pk}/{n}/?token={token.pk}&{asked}" for n in EDITORS_FRAGMENTS.split()
    ]
    seen, showing = set(), set()
    while waiting:
        url = waiting.pop(0)
        parts = urlsplit(url)
        query = dict(parse_qsl(parts.query))
        kind_of_page = (parts.path, frozenset(query), query.get("csv"), query.get("format"))
        if parts.netloc or parts.path.startswith("/static/") or kind_of_page in seen:
            continue
        seen.add(kind_of_page)
        response = client.get(url, follow=True)
        assert response.status_code < 500, url
        showing |= {parts.path} if not response.streaming and b"zzz" in response.content else set()
        try:
            waiting += [urljoin(url, link) for link in check(response)]
        except AssertionError as failure:
            raise AssertionError(url) from failure
    assert len(showing) > 20

    for format in FORMATS:
        path = f"/projects/{text.project_id}/download/"
        exported = client.post(path, {"texts": text.pk, "format": format})
        assert exported["Content-Disposition"].startswith("attachment")
        check(exported)
