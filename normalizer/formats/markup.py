"""Parsing XML that anyone may have written."""

import re

from lxml import etree

from normalizer.errors import InputError

type Element = etree._Element

MAX_MEGABYTES = 300
MAX_TAGS = 12_000_000
# libxml2's own limit.
MAX_DEPTH = 256

XML_ID = "{http://www.w3.org/XML/1998/namespace}id"

_NUMBER = re.compile(r"-?\d{1,9}(?:\.\d+)?")


def parse(data: bytes) -> Element:
    """Nothing outside the file is loaded, and its own entities cannot grow without bound."""
    if len(data) > MAX_MEGABYTES * 2**20:
        raise InputError("too_large", megabytes=MAX_MEGABYTES)
    if data.count(b"<") > MAX_TAGS:
        raise InputError("xml_large", limit=MAX_TAGS)
    parser = etree.XMLParser(
        resolve_entities="internal", no_network=True, load_dtd=False, collect_ids=False
    )
    try:
        return etree.fromstring(data.lstrip(), parser)
    except etree.XMLSyntaxError as error:
        cause = re.sub(r", line \d+, column \d+$", "", error.msg).strip()[:100]
        if "depth" in cause and "entity" not in cause.lower():
            raise InputError("xml_deep", limit=MAX_DEPTH) from error
        if re.search(r"Entity '|entity (amplification|reference loop|nesting)", cause):
            raise InputError("xml_entity", line=error.lineno) from error
        raise InputError("xml_damaged", line=error.lineno, cause=cause) from error


def name(element: Element) -> str:
    """Without its namespace. Comments and processing instructions have none."""
    tag = element.tag
    return tag.rpartition("}")[2] if isinstance(tag, str) else ""


def words(element: Element | None) -> str:
    return "" if element is None else " ".join("".join(element.itertext()).split())


def numbers(attribute: str | None) -> list[float]:
    """
    >>> numbers("12,7 30.5,9")
    [12.0, 7.0, 30.5, 9.0]
    """
    return list(map(float, _NUMBER.findall(attribute or "")))
