"""The running text of a TEI file, and the forms that it gives."""

import re
from collections.abc import Callable
from functools import cached_property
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
        # Where the first text since an element was entered starts.
        self._first = -1
        self._handlers: dict[str, Callable[[Element], None]] = {
            **dict.fromkeys(["", *_NOT_TEXT.split()], lambda _: None),
            **dict.fromkeys(["lb", "cb"], self._line_break),
            **dict.fromkeys(["choice", "app"], self._choice),
            **dict.fromkeys(["w", "pc"], self._word),
            **dict.fromkeys(["fw", "note"], self._aside),
            "pb": self._page_break,
            "foreign": self._foreign,
            "subst": self._children,
            "roleName": self._role_name,
            "g": self._glyph,
        }
        texts = [t for t in root.iter("{*}text") if markup.name(t.getparent()) == "TEI"]
        for text in texts or root.findall("{*}sourceDoc"):
            self._element(text)

    def _element(self, element: Element) -> None:
        tag = element.tag
        if (name := self._names.get(tag)) is None:
            name = self._names[tag] = markup.name(element)
        if handler := self._handlers.get(name):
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
            self._glued = self._word_ended = False
            self._line_breaks = 0
            if self._first < 0:
                self._first = start
            if self._traced:
                self.pieces.append(Piece(start, len(piece), element, is_tail, offset))
        if reached < len(text) and not (self._glued or transcript.gap):
            transcript.gap = Gap.SPACE

    def _extent(self, element: Element) -> tuple[int, int]:
        """Read the element, and say which code points it holds. Both are -1 if it has none."""
        outer, self._first = self._first, -1
        self._content(element)
        start = self._first
        self._first = outer if outer >= 0 else start
        return start, self.transcript.length if start >= 0 else -1

    def _break(self, element: Element) -> None:
        said = element.get("break")
        if said == "no" or element.get("type") == "inWord" or (self._in_word and not said):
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
        self.transcript.aside(kind, markup.words(element))
        self._line_breaks = 0

    def _choice(self, choice: Element) -> None:
        children: dict[str, Element] = {}
        for child in choice:
            tag = child.tag
            children.setdefault(self._names.get(tag) or self._learn(child), child)
        children.pop("", None)
        printed = children.get("orig")
        if printed is None:
            printed = next((children[n] for n in (*_PRINTED, *children) if n in children), None)
        if printed is None:
            return
        forms = self._forms
        start, stop = self._extent(printed)
        regular = children.get("reg")
        if regular is not None and regular is not printed and start >= 0 and forms == self._forms:
            form = markup.words(regular) if len(regular) else regular.text or ""
            self._give(start, stop, form, choice, regular)

    def _learn(self, element: Element) -> str:
        return self._names.setdefault(element.tag, markup.name(element))

    def _word(self, word: Element) -> None:
        join = word.get("join", "")
        if join in ("left", "both"):
            self._glued, self._word_ended = True, False
            if self.transcript.gap == Gap.SPACE and self.transcript.last != "]":
                self.transcript.gap = Gap.NONE
        forms = self._forms
        self._in_word += 1
        start, stop = self._extent(word)
        self._in_word -= 1
        if (form := word.get("norm")) is not None and start >= 0 and forms == self._forms:
            self._give(start, stop, form, word, word)
        self._glued |= join in ("right", "both")
        self._word_ended = not self._in_word and word.get("part") not in ("I", "M")

    def _give(self, start: int, stop: int, form: str, holder: Element, signed: Element) -> None:
        self._forms += 1
        if self._traced:
            self.given.append(Given(start, stop, holder))
        kind = signed.get("type", "")
        state, editor = self._responsible.of(signed.get("resp") or holder.get("resp", ""), kind)
        if state is State.PROPOSED:
            return
        spans = self.transcript.spans
        if spans and not form and holder.get("prev"):
            spans[-1] = spans[-1]._replace(stop=stop)
        else:
            marks = marks_named(signed.get("subtype", "")) | (signed.get("cert") == "low")
            spans.append(
                Span(start, stop, form, state, marks, editor, holder is signed, kind in _STATES)
            )

    def _foreign(self, element: Element) -> None:
        self.transcript.foreign.append(self._extent(element))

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


def _box(zone: Element) -> Box | None:
    def corners(element: Element) -> list[float]:
        return markup.numbers(" ".join(element.get(c, "") for c in ("ulx", "uly", "lrx", "lry")))

    surface = next(zone.iterancestors("{*}surface"), zone)
    size = corners(surface)[-2:]
    if not size and (graphic := surface.find("{*}graphic")) is not None:
        size = markup.numbers(f"{graphic.get('width')} {graphic.get('height')}")
    points = markup.numbers(zone.get("points")) or corners(zone)
    return box_around(points, *size) if len(size) == 2 else None
