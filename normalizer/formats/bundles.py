"""A ZIP of recognized pages with their images, as Transkribus and eScriptorium export it."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import PurePosixPath
from urllib.parse import unquote

from normalizer.errors import InputError
from normalizer.formats import alto, layout, markup, page_xml
from normalizer.formats.archives import Archive
from normalizer.formats.document import Document

IMAGE_SUFFIXES = (".jpg", ".jpeg", ".png", ".tif", ".tiff", ".webp", ".jp2")
PAGED = {"PcGts": ("page", page_xml.leaves), "alto": ("alto", alto.leaves)}
MAX_XML_MEGABYTES = 900

_OTHER_SUFFIXES = (".txt", ".docx", ".tsv", ".csv", ".xlsx")


def images(archive: Archive) -> list[str]:
    return [name for name in archive.names if name.lower().endswith(IMAGE_SUFFIXES)]


def texts(archive: Archive) -> list[str]:
    """The members that may hold the transcription."""
    names = [name for name in archive.names if name.lower().endswith((".xml", *_OTHER_SUFFIXES))]
    archive.check_size(names, MAX_XML_MEGABYTES)
    return names


def read(archive: Archive, read_single: Callable[[bytes, str], Document]) -> Document:
    pages: defaultdict[str, dict[str, list[layout.Leaf]]] = defaultdict(dict)
    listed: list[str] = []
    singles, documents = [], 0
    for name in texts(archive):
        if not name.lower().endswith(".xml"):
            singles.append(name)
            continue
        with _blaming(name):
            root = markup.parse(archive.read(name))
        kind = markup.name(root)
        if kind in PAGED:
            format, leaves = PAGED[kind]
            pages[format][name] = list(leaves(root))
        elif kind == "mets":
            listed += _files_in_order(root)
            documents += 1
        elif kind in ("TEI", "teiCorpus", "text"):
            singles.append(name)
    if documents > 1:
        raise InputError("zip_content")
    # An export may hold each page in both formats, and as plain text besides.
    if found := pages.get("page") or pages.get("alto"):
        rank = {name: at for at, name in reversed(list(enumerate(listed)))}

        def place(name: str) -> tuple[str, int]:
            path = PurePosixPath(name)
            return str(path.parent), rank.get(path.name, len(listed))

        names = sorted(found, key=place) if listed else list(found)
        for name in names:
            for leaf in found[name]:
                leaf.image = leaf.image or (
                    PurePosixPath(name).name if len(found[name]) == 1 else ""
                )
        leaves_in_order = [leaf for name in names for leaf in found[name]]
        return layout.document("page" if "page" in pages else "alto", leaves_in_order)
    # Beside an edition, a text file is a licence or a note.
    singles = [name for name in singles if name.lower().endswith(".xml")] or singles
    if len(singles) != 1:
        raise InputError("image_alone" if images(archive) and not singles else "zip_content")
    with _blaming(singles[0]):
        return read_single(archive.read(singles[0]), singles[0])


def _files_in_order(mets: markup.Element) -> list[str]:
    files = {
        file.get("ID"): PurePosixPath(unquote(value)).name
        for file in mets.iter("{*}file")
        for location in file.iterfind("{*}FLocat")
        for key, value in location.attrib.items()
        if key.endswith("href")
    }
    pages = [div for div in mets.iter("{*}div") if div.find("{*}fptr") is not None]
    pages.sort(key=lambda div: markup.numbers(div.get("ORDER")))
    ids = [e.get("FILEID") for div in pages for e in div.iter("{*}fptr", "{*}area")]
    return [files[id] for id in (*ids, *files) if id in files]


@contextmanager
def _blaming(name: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(error.code, **error.details, member=name) from error
