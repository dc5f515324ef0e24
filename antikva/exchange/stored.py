"""Files kept in the database in parts, so that neither a request nor a transaction is large."""

import io
from collections.abc import Iterable
from pathlib import PureWindowsPath
from typing import IO, Any

from antikva.exchange.models import Part, StoredFile
from normalizer.errors import InputError
from normalizer.formats import archives, bundles, files, signatures

PART_BYTES = 4 * 2**20

Kind = StoredFile.Kind
_KINDS = {"PcGts": Kind.PAGE, "alto": Kind.ALTO}
_KINDS |= dict.fromkeys(["mets", "trpDocMetadata"], Kind.COMPANION)


def begin(project_id: int, name: str, size: int, head: bytes) -> StoredFile:
    name = "".join(filter(str.isprintable, PureWindowsPath(name).name))[-300:]
    if head.startswith(signatures.ZIP):
        kind = Kind.ARCHIVE
    elif name.lower().endswith(bundles.IMAGE_SUFFIXES):
        kind = Kind.IMAGE
    else:
        kind = _KINDS.get(signatures.xml_root(head), Kind.OTHER)
    return StoredFile.objects.create(project_id=project_id, name=name, size=size, kind=kind)


def _limit(file: StoredFile) -> int:
    is_packed = file.kind in (Kind.ARCHIVE, Kind.SOURCE)
    return archives.MAX_MEGABYTES if is_packed else files.MAX_MEGABYTES


def parts_wanted(file: StoredFile) -> int:
    """None of a file that is too large. It is refused when it is opened."""
    return 0 if file.size > _limit(file) * 2**20 else -(-file.size // PART_BYTES)


def add_part(file: StoredFile, number: int, data: bytes) -> None:
    if number < parts_wanted(file) and len(data) == min(
        PART_BYTES, file.size - number * PART_BYTES
    ):
        Part.objects.bulk_create([Part(file=file, number=number, data=data)], ignore_conflicts=True)


def save(project_id: int, name: str, source: bytes | IO[bytes]) -> StoredFile:
    content = io.BytesIO(source) if isinstance(source, bytes) else source
    size = content.seek(0, io.SEEK_END)
    content.seek(0)
    file = begin(project_id, name, size, content.read(signatures.HEAD))
    content.seek(0)
    for number in range(parts_wanted(file)):
        add_part(file, number, content.read(PART_BYTES))
    return file


def open(file: StoredFile) -> IO[bytes]:
    if file.size and not parts_wanted(file):
        raise InputError("too_large", megabytes=_limit(file))
    return io.BufferedReader(_Reader(file))


def delete(unwanted: Iterable[StoredFile]) -> None:
    for file in unwanted:
        for part in file.parts.values_list("pk", flat=True):
            Part.objects.filter(pk=part).delete()
        file.delete()


class _Reader(io.RawIOBase):
    def __init__(self, file: StoredFile) -> None:
        self._file, self._at = file, 0
        self._number, self._part = -1, memoryview(b"")

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        at = (0, self._at, self._file.size)[whence] + offset
        if at < 0:
            raise OSError("before the file's start")
        self._at = at
        return at

    def readinto(self, buffer: Any) -> int:
        if self._at >= self._file.size:
            return 0
        number, offset = divmod(self._at, PART_BYTES)
        if number != self._number:
            part = self._file.parts.filter(number=number).first()
            if part is None:
                raise InputError("zip_damaged")
            self._number, self._part = number, memoryview(part.data)
        piece = self._part[offset : offset + len(buffer)]
        buffer[: len(piece)] = piece
        self._at += len(piece)
        return len(piece)
