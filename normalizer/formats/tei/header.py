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
    r"automat|machin|maschin|software|szoftver|algorit|normali[sz]er|tagger|generated|predicted"
    r"|\b(auto|autom|gépi|gép|tool|program|script|model|antikva|norma|cab|vard|llm|ai)\b",
    re.IGNORECASE,
)
_CHECKS = re.compile(r"(?<!not )\b(check|correct|revis|proofread|ellenőr|javít)", re.IGNORECASE)
_SOURCE_TAGS = {
    "title": "title",
    "author": "author",
    "place": "pubPlace",
    "printer": "publisher",
    "year": "date",
    "rmny": 'idno type="RMNy"',
}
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
    more = {note.get("n", ""): markup.words(note) for note in notes}
    for number in () if source is None else source.iter("{*}idno"):
        if number.get("type", "").lower() == "rmny":
            more["rmny"] = markup.words(number)
    return Details(
        title=markup.words(named.find("{*}title")),
        author="; ".join(filter(None, map(_name, named.iterfind("{*}author")))),
        printer="" if source is None else _name(source.find(".//{*}publisher")),
        place="" if source is None else _name(source.find(".//{*}pubPlace")),
        year=None if source is None else _year(source),
        more=more,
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
    """Whose a form is, by its `resp`, its `type`, and what its other attributes remark."""

    def __init__(self, root: Element) -> None:
        headers = list(root.iter("{*}teiHeader"))
        self._known = {e.get(XML_ID): e for header in headers for e in header.iterfind(".//*")}
        policies = (e for header in headers for e in header.iter("{*}normalization"))
        self._unsigned_is_machines = any(_BY_MACHINE.search(markup.words(e)) for e in policies)
        self.of = cache(self._of)

    def _of(self, resp: str, kind: str, remarks: str) -> tuple[State, str]:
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
            or _BY_MACHINE.search(re.sub(r"[_\d]", " ", f"{resp} {kind} {remarks}"))
            or any(map(_is_machine, people))
            or (not ids and self._unsigned_is_machines)
        ):
            return State.PROPOSED, ""
        return State.IMPORTED, names


def _person(element: Element) -> str:
    return _name(next(element.iter("{*}persName", "{*}name", "{*}orgName"), element))


def _is_machine(element: Element) -> bool:
    """A person who *checked the automatic forms* is none."""
    parent = element.getparent()
    if markup.name(parent) == "respStmt" and markup.name(element) != "persName":
        element = parent
    if (person := element.find("{*}persName")) is not None and _CHECKS.search(
        markup.words(element)
    ):
        element = person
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
    said = []
    for name, fact in details.listed().items():
        tag = _SOURCE_TAGS.get(name, f'note n="{escape(name)}"')
        said.append(f"<{tag}>{escape(fact)}</{tag.split()[0]}>")
    return f'<sourceDesc n="antikva"><bibl>{"".join(said)}</bibl></sourceDesc>'
