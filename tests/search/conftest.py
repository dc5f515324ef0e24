import pytest

from tests.catalogue.pages import table


@pytest.fixture
def path(project):
    return f"/projects/{project.pk}/search/"


@pytest.fixture
def rows(admin_client, path):
    """The spreadsheet of one of the search's pages."""
    return lambda page="", **query: table(admin_client, path + page, **query)


@pytest.fixture
def hits(rows):
    """Each hit as it is printed."""
    return lambda q, **query: [row["Hit (transcription)"] for row in rows(q=q, **query)]
