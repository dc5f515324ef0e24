"""The running text of a TEI file, and the forms that it gives."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import chain, islice
from typing import NamedTuple
from urllib.parse import unquote

from normalizer.formats import markup
from normalizer.formats.document import Box, Document, State, marks_named
from normalizer.formats.layout import box_around
from normalizer.formats.markup import XML_ID, Element
from normalizer.formats.tei import header
from normalizer.formats.transcript import Gap, Span, Transcript

_PARAGRAPHS = """p ab lg div div1 div2 div3 div4 div5 div6 div7 head sp list table castList opener
    closer titlePage text front body back trailer byline argument epigraph figure surface zone"""
_LINES = """l line u speaker item row castItem titlePart salute signed dateline docImprint
    docEdition imprimatur"""
_GAPS = {
    **dict.fromkeys(_PARAGRAPHS.split(), Gap.PARAGRAPH),
    **dict.fromkeys(_LINES.split(), Gap.LINE),
    **dict.fromkeys(["cell", "stage", "label", "space", "roleDesc"], Gap.SPACE),
}
# What the print does not have, or has struck out.
_NOT_TEXT = """teiHeader del desc figDesc index interp interpGrp span spanGrp link linkGrp fs
    certainty precision respons witDetail rdg gap metamark listPerson listPlace binaryObject"""
# Among the children of a choice or an apparatus entry, the one nearest to the print.
_PRINTED = ("orig", "sic", "abbr", "am", "lem", "rdg")
# What may stand between a page break and the line break that says how the word goes on.
_AT_A_TURN = ("", "pb", "cb", "fw", "note", "milestone", "figure", "anchor", "gb")
_CLOSING = frozenset(",.;:!?)")
_HUNGARIAN = ("hu", "hun", "ohu")
_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"
_STATES = frozenset(State)
_PIECE = re.compile(r"[^ \t\r\n]+")


class Piece(NamedTuple):
    """Code points of the text from `start`, which stand at `offset` in a text or a tail."""

    start: int
    length: int
    element: Element
    is_tail: bool
    offset: int


class Given(NamedTuple):
    """The element that gives a form to the code points `start:stop`."""

    start: int
    stop: int
    element: Element


def read(root: Element, data: bytes) -> Document:
    return Reader(root).transcript.document("tei", header.details(root), data)


class Reader:
    """With `traced`, it also notes where in the tree each piece of text and each form stands."""

    def __init__(self, root: Element, traced: bool = False) -> None:
        self.transcript = Transcript()
        self.pieces: list[Piece] = []
        self.given: list[Given] = []
        self._root, self._traced = root, traced
        self._responsible = header.Responsible(root)
        self._names: dict[object, str] = {}
        self._line_breaks = self._in_word = self._forms = 0
        # Until the next text, white space does not count; or a letter starts a new word.
        self._glued = self._word_ended = False
        # The last word is marked as the first part of one.
        self._is_partial = False
        # Where the first text since an element was entered starts.
        self._first = -1
        self._handlers: dict[str, Callable[[Element], None]] = {
            **dict.fromkeys(["", *_NOT_TEXT.split()], lambda _: None),
            **dict.fromkeys(["lb", "cb"], self._line_break),
            **dict.fromkeys(["choice", "app"], self._choice),
            **dict.fromkeys(["w", "pc"], self._word),
            **dict.fromkeys(["fw", "note"], self._aside),
            "pb": self._page_break,
            "subst": self._children,
            "roleName": self._role_name,
            "g": self._glyph,
        }
        texts = [t for t in root.iter("{*}text") if markup.name(t.getparent()) == "TEI"]
        texts = texts or root.findall("{*}sourceDoc")
        self._foreign = {element for text in texts for element in _foreign_in(text)}
        for text in texts:
            self._element(text)

    def _name(self, element: Element) -> str:
        if (name := self._names.get(tag := element.tag)) is None:
            name = self._names[tag] = markup.name(element)
        return name

    def _element(self, element: Element) -> None:
        name = self._name(element)
        if self._foreign and element in self._foreign:
            self._foreign.remove(element)
            self.transcript.foreign.append(self._extent(element, self._element))
        elif handler := self._handlers.get(name):
            handler(element)
        elif gap := _GAPS.get(name):
            if name == "p" and markup.name(element.getparent()) == "sp":
                gap = Gap.LINE
            self.transcript.widen(min(gap, Gap.LINE) if self._glued else gap)
            if name == "l":
                self._place(element)
            self._content(element)
            self.transcript.widen(min(gap, Gap.LINE) if self._glued else gap)
        else:
            self._content(element)

    def _content(self, element: Element) -> None:
        if text := element.text:
            self._text(text, element, False)
        for child in element:
            self._element(child)
            if tail := child.tail:
                self._text(tail, child, True)

    def _children(self, element: Element) -> None:
        for child in element:
            self._element(child)

    def _text(self, text: str, element: Element, is_tail: bool) -> None:
        transcript, reached = self.transcript, 0
        for piece in _PIECE.findall(text) if text != " " else ():
            offset = text.find(piece, reached)
            is_apart = self._word_ended and piece[0].isalnum() and transcript.ends_in_letter
            if (is_apart or offset > reached) and not (self._glued or transcript.gap):
                transcript.gap = Gap.SPACE
            start = transcript.add(piece)
            reached = offset + len(piece)
            self._glued = self._word_ended = self._is_partial = False
            self._line_breaks = 0
            if self._first < 0:
                self._first = start
            if self._traced:
                self.pieces.append(Piece(start, len(piece), element, is_tail, offset))
        if reached < len(text) and not (self._glued or transcript.gap):
            transcript.gap = Gap.SPACE

    def _extent(self, element: Element, read: Callable[[Element], None]) -> tuple[int, int]:
        """Read the element, and say which code points it holds. Both are -1 if it has none."""
        outer, self._first = self._first, -1
        read(element)
        start = self._first
        self._first = outer if outer >= 0 else start
        return start, self.transcript.length if start >= 0 else -1

    def _break(self, element: Element) -> None:
        is_inside = (self._in_word or self._is_partial) and not element.get("break")
        if is_inside or _is_in_word(element):
            self.transcript.break_word()
            self._glued = True

    def _line_break(self, element: Element) -> None:
        self._break(element)
        self._line_breaks += markup.name(element) == "lb"
        self.transcript.widen(Gap.PARAGRAPH if self._line_breaks > 1 else Gap.LINE)
        self._place(element)

    def _page_break(self, element: Element) -> None:
        self._break(element)
        image = element.get("facs", "")
        if image.startswith("#"):
            target = self._target(image)
            graphic = None if target is None else next(target.iter("{*}graphic"), None)
            image = "" if graphic is None else graphic.get("url", "")
        self.transcript.page(element.get("n", ""), unquote(image))
        self._line_breaks = 0

    def _place(self, element: Element) -> None:
        if (zone := self._target(element.get("facs"))) is not None and (box := _box(zone)):
            self.transcript.box(box)

    def _aside(self, element: Element) -> None:
        is_note = markup.name(element) == "note"
        kind = "note" if is_note else element.get("type", "fw")
        self.transcript.aside(kind, _plain(element))
        self._line_breaks = 0

    def _choice(self, choice: Element) -> None:
        children: dict[str, Element] = {}
        for child in choice:
            children.setdefault(self._name(child), child)
        children.pop("", None)
        printed = children.get("orig")
        if printed is None:
            printed = next((children[n] for n in (*_PRINTED, *children) if n in children), None)
        if printed is None:
            return
        forms = self._forms
        # A reading of the apparatus is text only where it is chosen.
        read = self._content if printed is children.get("rdg") else self._element
        start, stop = self._extent(printed, read)
        regular = children.get("reg")
        if regular is not None and regular is not printed and start >= 0 and forms == self._forms:
            form = _plain(regular) if len(regular) else regular.text or ""
            self._give(start, stop, form, choice, regular)

    def _word(self, word: Element) -> None:
        join = word.get("join", "")
        if join in ("left", "both") or (not join and _is_indented_stop(word)):
            self._glued, self._word_ended = True, False
            if self.transcript.gap == Gap.SPACE and self.transcript.last != "]":
                self.transcript.gap = Gap.NONE
        forms = self._forms
        self._in_word += 1
        start, stop = self._extent(word, self._content)
        self._in_word -= 1
        if (form := word.get("norm")) is not None and start >= 0 and forms == self._forms:
            self._give(start, stop, form, word, word)
        self._glued |= join in ("right", "both")
        self._is_partial = word.get("part") in ("I", "M")
        self._word_ended = not (self._in_word or self._is_partial)

    def _give(self, start: int, stop: int, form: str, holder: Element, signed: Element) -> None:
        self._forms += 1
        if self._traced:
            self.given.append(Given(start, stop, holder))
        resp = signed.get("resp") or holder.get("resp", "")
        kind = signed.get("type", "")
        remarks = f"{signed.get('source', '')} {signed.get('ana', '')} {holder.get('type', '')}"
        state, editor = self._responsible.of(resp, kind, remarks)
        if state is State.PROPOSED:
            return
        spans = self.transcript.spans
        if spans and not form and holder.get("prev"):
            spans[-1] = spans[-1]._replace(stop=stop)
        else:
            marks = marks_named(signed.get("subtype", "")) | (signed.get("cert") == "low")
            is_word = holder is signed
            is_unit = kind in _STATES or resp.startswith(f"#{header.MACHINE}")
            spans.append(Span(start, stop, form, state, marks, editor, is_word, is_unit))

    def _role_name(self, element: Element) -> None:
        self._content(element)
        self._word_ended = markup.name(element.getparent()) in ("role", "castItem")

    def _glyph(self, glyph: Element) -> None:
        """An empty one stands for the character that the header maps it to."""
        if glyph.text:
            self._content(glyph)
            return
        declared = self._target(glyph.get("ref"))
        mapped = "" if declared is None else markup.words(declared.find("{*}mapping"))
        self._text(mapped or "\ue000", glyph, False)

    def _target(self, pointer: str | None) -> Element | None:
        return self._by_id.get(pointer.lstrip("#")) if pointer else None

    @cached_property
    def _by_id(self) -> dict[str, Element]:
        kinds = ("surface", "zone", "graphic", "facsimile", "char", "glyph")
        return {e.get(XML_ID): e for e in self._root.iter(*(f"{{*}}{kind}" for kind in kinds))}


def _is_in_word(milestone: Element) -> bool:
    """Editions often say so only at the first line of a new page, after its running head."""
    for element in chain([milestone], islice(milestone.itersiblings(), 10)):
        if element.get("break") == "no" or element.get("type") == "inWord":
            return markup.name(element) in ("lb", "pb", "cb")
        if markup.name(element) not in _AT_A_TURN or (element.tail or "").strip():
            break
    return False


def _is_indented_stop(word: Element) -> bool:
    """A file with a token on each line does not mean a space before every comma."""
    if word.text not in _CLOSING or (previous := word.getprevious()) is None:
        return False
    space = previous.tail or ""
    return "\n" in space and space.isspace()


def _foreign_in(text: Element) -> Iterator[Element]:
    """`foreign`, and whatever else is in another language than the text. Hungarian never is."""

    def language(element: Element) -> str:
        return str(element.get(_LANGUAGE, "")).partition("-")[0].lower()

    around = (text.find("{*}body"), text, *text.iterancestors())
    own = {*_HUNGARIAN, *(language(element) for element in around if element is not None)}
    yield from (e for e in text.iter("{*}foreign") if language(e) not in _HUNGARIAN)
    yield from (e for e in text.xpath(".//*[@xml:lang]") if language(e) not in own)


def _plain(element: Element) -> str:
    """The words of a form or an aside, without the notes and the breaks inside them."""
    text = element.text or ""
    for child in element:
        name, tail = markup.name(child), child.tail or ""
        if child.get("break") == "no":
            text, tail = text.rstrip(), tail.lstrip()
        elif name in _GAPS or name == "lb":
            text += f" {_plain(child)} "
        elif name not in ("", "note", "fw"):
            text += _plain(child)
        text += tail
    return text


def _box(zone: Element) -> Box | None:
    def corners(element: Element) -> list[float]:
        return markup.numbers(" ".join(element.get(c, "") for c in ("ulx", "uly", "lrx", "lry")))

    surface = next(zone.iterancestors("{*}surface"), zone)
    size = corners(surface)[-2:]
    if not size and (graphic := surface.find("{*}graphic")) is not None:
        size = markup.numbers(f"{graphic.get('width')} {graphic.get('height')}")
    points = markup.numbers(zone.get("points")) or corners(zone)
    return box_around(points, *size) if len(size) == 2 else None
