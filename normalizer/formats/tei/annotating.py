"""An uploaded TEI file, with the normalized layer added and all of its own markup left alone.

The new tags are put into the tree's text, with stand-ins for their angle brackets, and become
markup when the tree is written. That is many times faster than making an element for each.
"""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count

from lxml import etree

from normalizer.formats import markup
from normalizer.formats.document import Document, State
from normalizer.formats.entries import Entry
from normalizer.formats.escaping import DECLARATION
from normalizer.formats.markup import Element
from normalizer.formats.tei import header, writing
from normalizer.formats.tei.reading import Piece, Reader
from normalizer.formats.transcript import SOFT_HYPHEN
from normalizer.tokens import Kind

# Noncharacters, which XML allows and no text has a use for.
_STAND_INS = {"<": "\ufdd0", ">": "\ufdd1", "&": "\ufdd2"}
# These may hold only text, so a choice goes around them.
_TEXT_ONLY = """g c m am ex idno code ident gi att val tag formula locus series geo dim depth height
    width msName postBox postCode oRef pRef"""
_MILESTONES = {"lb", "pb", "cb"}
_DROPPED, _UNWRAPPED = "antikva-dropped", "antikva-unwrapped"

Slot = tuple[Element, bool]


def write(document: Document, entries: Sequence[Entry]) -> str:
    root = markup.parse(document.markup)
    reader = Reader(root, traced=True)
    source = reader.transcript.document("tei")
    tree = _Tree(root, reader.pieces)
    for read, now in zip(source.tokens, document.tokens, strict=True):
        if read.text != now.text:
            tree.correct(read.start, read.start + len(read.text), now.text)

    unchanged = {decision[:5] for decision in source.decisions}
    given_starts = [given.start for given in reader.given]
    added = []
    for entry in entries:
        start, stop, _, form, is_normalized, state, _, marks, _ = entry
        is_as_read = state is State.IMPORTED and (start, stop, form, state, marks) in unchanged
        if is_as_read or source.tokens[start].kind is Kind.PAGE_MARK:
            continue
        last = source.tokens[stop - 1]
        begin, end = source.tokens[start].start, last.start + len(last.text)
        at = bisect_right(given_starts, end - 1)
        while at and (given := reader.given[at - 1]).stop > begin:
            at -= 1
            if is_normalized and given[:2] == (begin, end) and _update(given.element, entry):
                break
            tree.retire(given.element)
        else:
            if is_normalized:
                tree.wrap(begin, end, entry)
        added.append(entry)
    _complete_header(tree, document, added)
    return tree.written()


def _update(holder: Element, entry: Entry) -> bool:
    """Put the form where the file had the old one, so that it keeps its own way of encoding."""
    if holder.get("next") or holder.get("prev"):
        return False
    attributes = dict(re.findall(r'(\w+)="([^"]*)"', writing.signature(entry)))
    form = re.sub(r"[\x00-\x1f\ufffe\uffff]", "\ufffd", entry.form)
    if "norm" in holder.attrib:
        # A word's own type says something else, so a form with marks needs a `reg`.
        if entry.marks or " " in entry.original:
            return False
        holder.attrib.update({"norm": form, "resp": attributes["resp"], "cert": attributes["cert"]})
    else:
        regular = holder.find("{*}reg")
        regular.attrib.pop("subtype", None)
        regular.attrib.update(attributes)
        regular[:], regular.text = [], form
    return True


def _complete_header(tree: _Tree, document: Document, added: Sequence[Entry]) -> None:
    about = tree.root.find("{*}teiHeader/{*}fileDesc")
    titles = None if about is None else about.find("{*}titleStmt")
    if titles is None:
        return
    for id, statement in header.statements(added).items():
        if id not in tree.ids:
            tree.append(titles, statement)
    if document.details.listed() and document.details != header.details(tree.root):
        for outdated in about.findall("{*}sourceDesc[@n='antikva']"):
            outdated.tag = _DROPPED
        tree.append(about, header.source_description(document.details))


class _Tree:
    """Changes to the tree's texts and tails, which are all made at the end."""

    def __init__(self, root: Element, pieces: list[Piece]) -> None:
        self.root = root
        self.ids = set(root.xpath("//@xml:id", smart_strings=False))
        self._pieces = pieces
        self._starts = [piece.start for piece in pieces]
        self._new_ids = (id for n in count(1) if (id := f"antikva-{n}") not in self.ids)
        # For each text or tail: offset, order among those there, letters to drop, and new ones.
        self._edits: defaultdict[Slot, list[tuple[int, int, int, str]]] = defaultdict(list)
        self._text_only = set(root.iter(*(f"{{*}}{name}" for name in _TEXT_ONLY.split())))

    def _within(self, begin: int, end: int) -> Iterator[tuple[Element, bool, int, int]]:
        """Where those code points of the text stand: element, tail or not, from, to."""
        for at in range(max(bisect_right(self._starts, begin) - 1, 0), len(self._pieces)):
            start, length, element, is_tail, offset = self._pieces[at]
            if start >= end:
                return
            if start + length > begin:
                first, last = max(begin - start, 0), min(end - start, length)
                yield element, is_tail, offset + first, offset + last

    def correct(self, begin: int, end: int, transcription: str) -> None:
        transcription = transcription.removesuffix(SOFT_HYPHEN)
        transcription = re.sub(r"[\x00-\x1f\ufffe\uffff]", "\ufffd", transcription)
        for element, is_tail, first, last in self._within(begin, end):
            self._edits[element, is_tail].append((first, 2, last - first, transcription))
            transcription = ""

    def retire(self, holder: Element) -> None:
        """Take away a form that no longer holds."""
        if holder.attrib.pop("norm", None) is not None:
            return
        for regular in holder.findall("{*}reg"):
            regular.tag = _DROPPED
        rest = [child for child in holder if child.tag != _DROPPED and markup.name(child)]
        if len(rest) == 1:
            holder.tag, holder.text = _UNWRAPPED, None
            for child in holder:
                child.tail = None
            if markup.name(rest[0]) == "orig" and not rest[0].attrib:
                rest[0].tag = _UNWRAPPED

    def wrap(self, begin: int, end: int, entry: Entry) -> None:
        """A unit that crosses a tag gets a chain of choices; the first has the whole form."""
        parts: list[list[tuple[Slot, int]]] = []
        for element, is_tail, first, last in self._within(begin, end):
            opening, closing = ((element, is_tail), first), ((element, is_tail), last)
            if not is_tail and element in self._text_only:
                if (element.text or "")[:first].strip() or (element.text or "")[last:].strip():
                    continue
                before = _slot_before(element)
                opening, closing = (before, len(_text_of(before))), ((element, True), 0)
            if parts and _only_breaks_between(parts[-1][1][0], opening[0]):
                parts[-1][1] = closing
            else:
                parts.append([opening, closing])
        ids = [next(self._new_ids) for _ in parts] if len(parts) > 1 else []
        for number, ((first_slot, first), (last_slot, last)) in enumerate(parts):
            links = f' xml:id="{ids[number]}"' if ids else ""
            links += f' prev="#{ids[number - 1]}"' if number else ""
            links += f' next="#{ids[number + 1]}"' if number + 1 < len(parts) else ""
            regular = writing.reg(entry._replace(form="") if number else entry)
            self._edits[first_slot].append((first, 1, 0, self._tags(f"<choice{links}><orig>")))
            self._edits[last_slot].append((last, 0, 0, self._tags(f"</orig>{regular}</choice>")))

    def append(self, parent: Element, xml: str) -> None:
        slot = (parent[-1], True) if len(parent) else (parent, False)
        self._edits[slot].append((len(_text_of(slot)), 1, 0, self._tags(xml)))

    def _tags(self, xml: str) -> str:
        if prefix := self.root.prefix:
            xml = re.sub("</?", rf"\g<0>{prefix}:", xml)
        for sign, stand_in in _STAND_INS.items():
            xml = xml.replace(sign, stand_in)
        return xml

    def written(self) -> str:
        for (element, is_tail), edits in self._edits.items():
            text, reached = _text_of((element, is_tail)), 0
            pieces: list[str] = []
            for offset, _, dropped, new in sorted(edits):
                pieces += (text[reached:offset], new)
                reached = max(reached, offset + dropped)
            setattr(element, "tail" if is_tail else "text", "".join(pieces) + text[reached:])
        etree.strip_elements(self.root, _DROPPED, with_tail=False)
        etree.strip_tags(self.root, _UNWRAPPED)
        xml: str = etree.tostring(self.root.getroottree(), encoding="unicode")
        for sign, stand_in in _STAND_INS.items():
            xml = xml.replace(stand_in, sign)
        return f"{DECLARATION}{xml}\n"


def _text_of(slot: Slot) -> str:
    element, is_tail = slot
    return (element.tail if is_tail else element.text) or ""


def _slot_before(element: Element) -> Slot:
    previous = element.getprevious()
    return (element.getparent(), False) if previous is None else (previous, True)


def _only_breaks_between(earlier: Slot, later: Slot) -> bool:
    while later != earlier:
        element, is_tail = later
        if not is_tail or markup.name(element) not in _MILESTONES:
            return False
        later = _slot_before(element)
    return True
