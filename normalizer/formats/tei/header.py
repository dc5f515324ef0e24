"""What a TEI header says of the text, and of who is responsible for a form."""

import re
from collections.abc import Iterable
from functools import cache
from hashlib import sha256

from normalizer.formats import markup
from normalizer.formats.document import Details, State
from normalizer.formats.entries import Entry
from normalizer.formats.escaping import escape
from normalizer.formats.markup import XML_ID, Element

MACHINE, THRESHOLD, UNNAMED = "antikva", "antikva-threshold", "antikva-imported"
_EDITOR = "antikva-editor-"
_OWN = {
    MACHINE: ("Normalization proposed automatically, not checked", "Antikva"),
    THRESHOLD: ("Automatic normalization accepted above a threshold, not checked", "Antikva"),
    UNNAMED: ("Normalization taken from an imported file", "Unknown"),
}
_BY_MACHINE = re.compile(
    r"automat|autom\b|\bauto\b|machin|maschin|software|\bgépi\b|\b(antikva|norma|cab|vard|llm)\b",
    re.IGNORECASE,
)
# A source of a later year is a modern edition, whose publisher is no printer of ours.
_LAST_EARLY_YEAR = 1800


def details(root: Element) -> Details:
    about = root.find("{*}teiHeader/{*}fileDesc")
    if about is None:
        return Details()
    own = about.find("{*}sourceDesc[@n='antikva']/{*}bibl")
    named = next(about.iterfind("{*}titleStmt"), about) if own is None else own
    sources = about.xpath("*[local-name()='sourceDesc']//*[starts-with(local-name(), 'bibl')]")
    early = [s for s in sources if (_year(s) or _LAST_EARLY_YEAR) < _LAST_EARLY_YEAR]
    undated = [s for s in sources if len(sources) == 1 and not _year(s)]
    source = next(iter([own] if own is not None else early or undated), None)
    notes = () if own is None else own.iterfind("{*}note")
    return Details(
        title=markup.words(named.find("{*}title")),
        author="; ".join(filter(None, map(_name, named.iterfind("{*}author")))),
        printer="" if source is None else _name(source.find(".//{*}publisher")),
        place="" if source is None else _name(source.find(".//{*}pubPlace")),
        year=None if source is None else _year(source),
        more={note.get("n", ""): markup.words(note) for note in notes},
    )


def _name(element: Element | None) -> str:
    if element is None:
        return ""
    texts = element.xpath(".//text()[not(parent::*[local-name()='idno' or @type='url'])]")
    name = " ".join(" ".join(texts).split())
    return "" if name.lower() == "unknown" else name


def _year(source: Element) -> int | None:
    for date in source.iter("{*}date"):
        said = " ".join([date.get("when", ""), markup.words(date), *date.attrib.values()])
        if year := re.search(r"(?<!\d)[012]\d{3}(?!\d)", said):
            return int(year[0]) or None
    return None


class Responsible:
    """Whose a form is, by its `resp` and `type` attributes."""

    def __init__(self, root: Element) -> None:
        headers = list(root.iter("{*}teiHeader"))
        self._known = {e.get(XML_ID): e for header in headers for e in header.iterfind(".//*")}
        policies = (e for header in headers for e in header.iter("{*}normalization"))
        self._unsigned_is_machines = any(_BY_MACHINE.search(markup.words(e)) for e in policies)
        self.of = cache(self._of)

    def _of(self, resp: str, kind: str) -> tuple[State, str]:
        ids = [pointer.lstrip("#") for pointer in resp.split()]
        if ids == [THRESHOLD]:
            return State.ACCEPTED, ""
        if ids == [UNNAMED]:
            return State.IMPORTED, ""
        people = [self._known[id] for id in ids if id in self._known]
        names = "; ".join(map(_person, people))
        if resp.startswith(f"#{_EDITOR}"):
            return State.IMPORTED, names
        if (
            kind == State.PROPOSED
            or _BY_MACHINE.search(re.sub(r"[_\d]", " ", f"{resp} {kind}"))
            or any(map(_is_machine, people))
            or (not ids and self._unsigned_is_machines)
        ):
            return State.PROPOSED, ""
        return State.IMPORTED, names


def _person(element: Element) -> str:
    return _name(next(element.iter("{*}persName", "{*}name", "{*}orgName"), element))


def _is_machine(element: Element) -> bool:
    parent = element.getparent()
    if markup.name(parent) == "respStmt" and markup.name(element) != "persName":
        element = parent
    said = " ".join([*element.itertext(), *(e.get("type", "") for e in element.iter("{*}*"))])
    return markup.name(element) == "application" or bool(_BY_MACHINE.search(said))


@cache
def id_of(state: State, editor: str) -> str:
    if state is State.PROPOSED:
        return MACHINE
    if state is State.ACCEPTED:
        return THRESHOLD
    return _EDITOR + sha256(editor.encode()).hexdigest()[:8] if editor else UNNAMED


def statements(entries: Iterable[Entry]) -> dict[str, str]:
    """A `respStmt` for each id that the entries refer to."""
    found = {}
    for state, editor in sorted({(entry.state, entry.editor) for entry in entries}):
        id = id_of(state, editor)
        task, name = _OWN.get(id, ("Normalization checked", editor))
        found[id] = (
            f'<respStmt xml:id="{id}"><resp>{task}</resp><name>{escape(name)}</name></respStmt>'
        )
    return found


def source_description(details: Details) -> str:
    facts = details.listed()
    tags = {"title": "title", "author": "author", "place": "pubPlace", "printer": "publisher"}
    tags["year"] = "date"
    said = [
        f"<{tags[name]}>{escape(fact)}</{tags[name]}>"
        if name in tags
        else f'<note n="{escape(name)}">{escape(fact)}</note>'
        for name, fact in facts.items()
    ]
    return f'<sourceDesc n="antikva"><bibl>{"".join(said)}</bibl></sourceDesc>'
