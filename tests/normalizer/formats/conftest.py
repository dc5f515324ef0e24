import pytest
from lxml import etree


@pytest.fixture(scope="session")
def assert_valid(shared):
    """Validate by libxml2 against the formats' own schemas."""
    files = {"tei": "tei/tei_all.rng", "cora": "cora/cora-xml.rng"}
    schemas = {}

    def assert_valid(format, data):
        if format not in schemas:
            schemas[format] = etree.RelaxNG(file=str(shared / "data/formats" / files[format]))
        schemas[format].assertValid(etree.fromstring(data))

    return assert_valid
