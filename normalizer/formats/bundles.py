"""A ZIP of recognized pages with their images, as Transkribus and eScriptorium export it."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import PurePosixPath
from urllib.parse import unquote

from normalizer.errors import InputError
from normalizer.formats import alto, layout, markup, page_xml
from normalizer.formats.archives import Archive
from normalizer.formats.document import Details, Document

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
    contents = _Contents()
    for name in texts(archive):
        if name.lower().endswith(".xml"):
            with _blaming(name):
                contents.add(name, markup.parse(archive.read(name)))
        else:
            contents.others.append(name)
    if len(contents.orders) > 1:
        raise InputError("zip_several")
    # An export may hold each page in both formats, and as plain text besides.
    for format in "page", "alto":
        if format in contents.pages:
            return layout.document(format, contents.leaves(format), contents.details)
    # Beside an edition, a text file is a licence or a note.
    singles = contents.editions or contents.others
    if len(singles) != 1:
        raise InputError("image_alone" if images(archive) and not singles else "zip_content")
    with _blaming(singles[0]):
        return read_single(archive.read(singles[0]), singles[0])


class _Contents:
    """An archive's members by what they are."""

    def __init__(self) -> None:
        self.pages: defaultdict[str, dict[str, list[layout.Leaf]]] = defaultdict(dict)
        # The names of the files, as each METS file lists them.
        self.orders: list[list[str]] = []
        self.details = Details()
        self.editions: list[str] = []
        self.others: list[str] = []

    def add(self, name: str, root: markup.Element) -> None:
        kind = markup.name(root)
        if kind in PAGED:
            format, leaves = PAGED[kind]
            self.pages[format][name] = found = list(leaves(root))
            if len(found) == 1:
                found[0].image = found[0].image or PurePosixPath(name).name
        elif kind == "mets":
            self.orders.append(_files_in_order(root))
        elif kind == "trpDocMetadata":
            title, author = (markup.words(root.find(fact)) for fact in ("title", "author"))
            self.details = Details(title, author)
        elif kind in ("TEI", "teiCorpus", "text"):
            self.editions.append(name)

    def leaves(self, format: str) -> list[layout.Leaf]:
        """In the order that METS gives, and else by their names."""
        listed = self.orders[0] if self.orders else []
        rank = {name: at for at, name in reversed(list(enumerate(listed)))}
        found = self.pages[format]
        names = sorted(found, key=lambda name: rank.get(PurePosixPath(name).name, len(listed)))
        return [leaf for name in names for leaf in found[name]]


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
        raise error.in_file(name) from error
