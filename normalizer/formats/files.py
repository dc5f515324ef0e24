"""Reading a file of any format, and writing a format by its name.

A format's module is imported only when it is needed, so that plain text starts quickly.
"""

import io
import re
from collections.abc import Iterable
from importlib import import_module
from typing import IO, NamedTuple

from normalizer.errors import InputError
from normalizer.formats import plain, signatures
from normalizer.formats.document import Document
from normalizer.units import Unit
lazy from normalizer.formats import bundles, columns, cora, docx, layout, markup, sheets, tables
lazy from normalizer.formats.archives import Archive
lazy from normalizer.formats.tei import reading

# No file but a ZIP may be larger. Each format has a limit of its own below this.
MAX_MEGABYTES = 300


class Format(NamedTuple):
    module: str
    writer: str
    suffix: str
    is_binary: bool = False


FORMATS = {
    "text": Format("plain", "write", ".txt"),
    "paragraphs": Format("plain", "write_paragraphs", ".txt"),
    "jsonl": Format("jsonl", "write", ".jsonl"),
    "tei": Format("tei.writing", "write", ".xml"),
    "conllu": Format("conllu", "write", ".conllu"),
    # Its cells cannot be escaped, so it has a suffix that no spreadsheet opens.
    "emtsv": Format("emtsv", "write", ".emtsv"),
    "cora": Format("cora", "write", ".xml"),
    "tsv": Format("tables", "write_tsv", ".tsv"),
    "xlsx": Format("tables", "write_xlsx", ".xlsx", is_binary=True),
    "docx": Format("docx", "write", ".docx", is_binary=True),
}

# A transcription may start with an angle bracket too.
_XML = re.compile(
    rb"[\s\xef\xbb\xbf\xfe\xff]*<(\?xml|!DOCTYPE|!--|[\w:.]+\s[^<>]*xmlns"
    rb"|(TEI|teiCorpus|PcGts|alto|text|html)[\s>.])"
)


def write(format: str, document: Document, units: Iterable[Unit]) -> bytes:
    """The units must agree with the document's decisions; see `entries.with_decisions`."""
    module, writer, _, _ = FORMATS[format]
    written = getattr(import_module(f"normalizer.formats.{module}"), writer)(document, units)
    return written if isinstance(written, bytes) else str(written).encode(errors="replace")


def read(source: bytes | IO[bytes], name: str = "") -> Document:
    """The content tells the format. Only a table with no header needs its name's suffix."""
    file = io.BytesIO(source) if isinstance(source, bytes) else source
    size = file.seek(0, io.SEEK_END)
    file.seek(0)
    head = file.read(signatures.HEAD)
    file.seek(0)
    signatures.refuse_unreadable(head)
    if head.startswith(signatures.ZIP):
        return _read_zip(file, size)
    name, ascii_head = name.lower(), head.replace(b"\0", b"")
    if _XML.match(ascii_head) or (name.endswith(".xml") and b"<" in head):
        return _read_xml(_whole(file, size, MAX_MEGABYTES))
    if name.endswith((".docx", ".xlsx", ".zip")) and size:
        raise InputError("zip_damaged")
    if name.endswith((".tsv", ".csv", ".tab")) or _has_header(ascii_head):
        return tables.read(_whole(file, size, sheets.MAX_MEGABYTES))
    return plain.read(_whole(file, size, plain.MAX_MEGABYTES))


def _whole(file: IO[bytes], size: int, megabytes: int) -> bytes:
    if size > megabytes * 2**20:
        raise InputError("too_large", megabytes=megabytes)
    file.seek(0)
    return file.read()


def _has_header(head: bytes) -> bool:
    """Excel saves “Unicode text” as a table with tabs, under the name of plain text."""
    if b"\t" not in head:
        return False

    lines = plain.lines(head.decode(errors="ignore"))
    return columns.has_header([line.split("\t") for line in lines])


def _read_xml(data: bytes) -> Document:

    root = markup.parse(data)
    kind = markup.name(root)
    if kind in ("TEI", "teiCorpus"):
        return reading.read(root, data)
    if kind in bundles.PAGED:
        format, leaves = bundles.PAGED[kind]
        return layout.document(format, list(leaves(root)))
    if root.tag == "text" and root.find("token") is not None:
        return cora.read(root)
    raise InputError("xml_unknown", root=kind[:40])


def is_bundle(archive: Archive) -> bool:
    """A ZIP of several files, rather than a Word or an Excel file."""
    return "[Content_Types].xml" not in archive.sizes


def _read_zip(file: IO[bytes], size: int) -> Document:

    archive = Archive(file)
    if is_bundle(archive):
        return bundles.read(archive, _read_member)
    if any(map(docx.MAIN_PART.fullmatch, archive.names)):
        return docx.read(archive)
    if "xl/workbook.xml" in archive.sizes:
        return tables.read(_whole(file, size, MAX_MEGABYTES))
    raise InputError("zip_content")


def _read_member(data: bytes, name: str) -> Document:

    if data.startswith(signatures.ZIP) and is_bundle(Archive(io.BytesIO(data))):
        raise InputError("zip_content")
    return read(data, name)
