"""A TEI file with both layers."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from urllib.parse import quote

from normalizer.formats.document import Document, Mark, State, mark_names
from normalizer.formats.entries import Entry, entries
from normalizer.formats.escaping import DECLARATION, escape
from normalizer.formats.tei import header
from normalizer.formats.transcript import SOFT_HYPHEN, Gap, gap_of
from normalizer.tokens import HYPHENS, Kind, Token
from normalizer.units import Unit
lazy from normalizer.formats.tei import annotating

_BETWEEN = ("", " ", "\n<lb/>", "</p>\n<p>")
_INSIDE = ("", " ", "<lb{0}/>", "<lb{0}/><lb{0}/>")


def write(document: Document, units: Iterable[Unit]) -> str:
    listed = list(entries(document, units))
    if document.markup:
        return annotating.write(document, listed)
    tokens = document.tokens
    images = {page.start: page.image for page in document.pages}
    asides: defaultdict[int, str] = defaultdict(str)
    for position, kind, text in document.asides:
        tag, typed = ("note", "") if kind == "note" else ("fw", f' type="{escape(kind)}"')
        asides[position] += f"<{tag}{typed}>{escape(text)}</{tag}>"
    body = []
    for entry in listed:
        start, stop = entry[:2]
        first = tokens[start]
        if start in asides:
            body.append(asides[start])
        if start:
            body.append(_BETWEEN[gap_of(first.before)])
        if stop - start == 1 and first.kind is not Kind.PAGE_MARK:
            printed = escape(first.text)
        else:
            printed = _printed(tokens, range(start, stop), images, asides)
        is_pair = entry.is_normalized and first.kind is not Kind.PAGE_MARK
        body.append(f"<choice><orig>{printed}</orig>{reg(entry)}</choice>" if is_pair else printed)
    return (
        f'{DECLARATION}<TEI xmlns="http://www.tei-c.org/ns/1.0">\n<teiHeader><fileDesc>\n'
        f"<titleStmt><title>{escape(document.details.title)}</title>\n"
        + "".join(f"{statement}\n" for statement in header.statements(listed).values())
        + "</titleStmt>\n<publicationStmt><p>Exported from Antikva.</p></publicationStmt>\n"
        f"{header.source_description(document.details)}\n</fileDesc></teiHeader>\n"
        f"<text><body>\n<p>{''.join(body)}{asides[len(tokens)]}</p>\n</body></text>\n</TEI>\n"
    )


def _printed(
    tokens: Sequence[Token], unit: range, images: dict[int, str], asides: dict[int, str]
) -> str:
    pieces, in_word = [], ""
    for at in unit:
        token = tokens[at]
        if at > unit.start:
            pieces += [asides.get(at, ""), _INSIDE[gap_of(token.before)].format(in_word)]
        if token.kind is Kind.PAGE_MARK:
            image = f' facs="{quote(images[at])}"' if images.get(at) else ""
            pieces.append(f'<pb n="{escape(token.text[1:-1])}"{image}{in_word}/>')
            continue
        following = tokens[at + 1] if at + 1 < unit.stop else None
        is_broken = (
            following is not None
            and token.kind is Kind.WORD
            and token.text[-1] in HYPHENS
            and (gap_of(following.before) >= Gap.LINE or following.kind is Kind.PAGE_MARK)
        )
        in_word = ' break="no"' if is_broken else ""
        is_implied = is_broken and token.text[-2:-1].isalpha()
        pieces.append(escape(token.text.removesuffix(SOFT_HYPHEN) if is_implied else token.text))
    return "".join(pieces)


def reg(entry: Entry) -> str:
    return f"<reg{signature(entry)}>{escape(entry.form)}</reg>"


def signature(entry: Entry) -> str:
    """The attributes that say whose the form is, and how certain."""
    return _signature(entry.state, entry.p, entry.marks, entry.editor)


@lru_cache(maxsize=2**14)
def _signature(state: State, p: float | None, marks: int, editor: str) -> str:
    if p is not None:
        certainty = f"{min(max(p, 0), 1):g}"
    elif state is State.ACCEPTED:
        certainty = "medium"
    else:
        certainty = "low" if marks & Mark.UNCERTAIN else "high"
    subtype = f' subtype="{mark_names(marks)}"' if marks else ""
    return f' type="{state}"{subtype} resp="#{header.id_of(state, editor)}" cert="{certainty}"'
