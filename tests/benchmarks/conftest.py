"""Benchmarks of the web application run on the browser tests' real server: pytest -s FILE."""

import os

import pytest
from django.db import connection

from tests.browser.conftest import (  # noqa: F401
    _server,
    browser_context_args,
    browser_type_launch_args,
    open_editor,
    server,
    visit,
)


@pytest.fixture
def report():
    def report(line):
        load = f", load {os.getloadavg()[0]:.1f}" if hasattr(os, "getloadavg") else ""
        print(f"\n{line}  [{connection.vendor}{load}]", end="", flush=True)

    return report


@pytest.fixture
def verses(shared):
    """The originals of the five prints' training passages, one print after another."""
    prints = ["heltai-1565", "karoli-1590", "kaldi-1626", "sylvester-1541", "pesti-1536"]
    files = [shared / f"data/prints/train/{name}.tsv" for name in prints]
    return (line.split("\t")[0] for file in files for line in file.read_text("utf-8").splitlines())


@pytest.fixture
def take_words(verses):
    def take_words(count):
        lines = []
        while count > 0:
            lines.append(next(verses))
            count -= len(lines[-1].split())
        return "\n".join(lines).encode()

    return take_words
