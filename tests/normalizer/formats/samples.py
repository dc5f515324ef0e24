"""Composed files in each format."""

import io
import zipfile

from PIL import Image

from normalizer.formats import entries
from normalizer.units import Candidate, Unit

W = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"


def tei(body, header="", source="<p>Composed.</p>"):
    return f"""<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><fileDesc>
    <titleStmt><title>Próba</title>{header}</titleStmt>
    <publicationStmt><p>None.</p></publicationStmt><sourceDesc>{source}</sourceDesc>
    </fileDesc></teiHeader><text><body>{body}</body></text></TEI>""".encode()


def page(image, *regions, order=None):
    """A region is its type and its lines, each of which stands 100 pixels below the last."""
    written, top = [], 0
    for number, (kind, *lines) in enumerate(regions):
        written.append(f'<TextRegion id="r{number}" custom="structure {{type:{kind};}}">')
        for line in lines:
            top += 100
            written.append(
                f'<TextLine><Coords points="100,{top} 900,{top} 900,{top + 80}"/>'
                f"<TextEquiv><Unicode>{line}</Unicode></TextEquiv></TextLine>"
            )
        written.append("</TextRegion>")
    refs = [f'<RegionRefIndexed regionRef="r{n}" index="{i}"/>' for i, n in enumerate(order or ())]
    return (
        '<PcGts xmlns="http://schema.primaresearch.org/PAGE/gts/pagecontent/2013-07-15">'
        f'<Page imageFilename="{image}" imageWidth="1000" imageHeight="1000"><ReadingOrder>'
        f"<OrderedGroup>{''.join(refs[::-1])}</OrderedGroup></ReadingOrder>{''.join(written)}"
        "</Page></PcGts>"
    ).encode()


def zipped(members):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return packed.getvalue()


def docx(body):
    main = f'<w:document xmlns:w="{W}"><w:body>{body}</w:body></w:document>'
    return zipped({"[Content_Types].xml": "<Types/>", "word/document.xml": main})


def image(format="PNG", size=(60, 80), mode="L"):
    saved = io.BytesIO()
    Image.new(mode, size, 1).save(saved, format)
    return saved.getvalue()


def proposals(document, joins=()):
    """Every word is proposed in capitals; `joins` are the starts of units of two tokens."""
    units, start = [], 0
    while start < len(document.tokens):
        stop = start + 1 + (start in joins)
        tokens = document.tokens[start:stop]
        is_word = tokens[0].text[0].isalpha()
        form = "".join(token.text for token in tokens)
        form = form.upper().replace("-", "").replace("\u00ad", "") if is_word else form
        units.append(Unit(start, stop, (Candidate(form, 0.75, start, stop),), is_word))
        start = stop
    return list(entries.with_decisions(document, units))


def decided(document):
    return [
        (entries.original_of(document.tokens[d.start : d.stop]), d.form) for d in document.decisions
    ]
