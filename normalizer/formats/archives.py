"""ZIP files, which DOCX and XLSX are too. Nothing is ever unpacked to a disk."""

import io
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import PurePosixPath
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

import regex

from normalizer.errors import InputError

MAX_MEGABYTES = 8000
MAX_UNPACKED_MEGABYTES = 16_000
MAX_MEMBER_MEGABYTES = 300
MAX_FILES = 20_000


@contextmanager
def _guarded() -> Iterator[None]:
    try:
        yield
    except (BadZipFile, zlib.error, EOFError, KeyError, NotImplementedError, ValueError) as error:
        raise InputError("zip_damaged") from error


class Archive:
    def __init__(self, file: IO[bytes]) -> None:
        if file.seek(0, io.SEEK_END) > MAX_MEGABYTES * 2**20:
            raise InputError("too_large", megabytes=MAX_MEGABYTES)
        with _guarded():
            self._zip = ZipFile(file)
        members = self._zip.infolist()
        if len(members) > MAX_FILES:
            raise InputError("zip_many", limit=MAX_FILES)
        if any(member.flag_bits & 1 for member in members):
            raise InputError("zip_password")
        # Other methods cannot be unpacked a little at a time.
        if any(member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for member in members):
            raise InputError("zip_damaged")
        self.sizes = {m.filename: m.file_size for m in members if _is_content(m)}
        self.names = sorted(self.sizes, key=natural_order)
        self.check_size(self.names, MAX_UNPACKED_MEGABYTES)

    def check_size(self, names: Iterable[str], megabytes: int) -> None:
        if sum(self.sizes.get(name, 0) for name in names) > megabytes * 2**20:
            raise InputError("zip_large", megabytes=megabytes)

    def read(self, name: str) -> bytes:
        self.check_size([name], MAX_MEMBER_MEGABYTES)
        # No more is unpacked than the member says it holds.
        with _guarded(), self._zip.open(name) as member:
            return member.read(self.sizes[name] + 1)


def _is_content(member: ZipInfo) -> bool:
    """Not a folder, nor what macOS and Windows leave in one."""
    path = PurePosixPath(member.filename)
    is_litter = path.name.startswith(".") or path.name == "Thumbs.db" or "__MACOSX" in path.parts
    return not (member.filename.endswith("/") or is_litter)


def natural_order(name: str) -> list[str]:
    """
    >>> sorted(["f10.xml", "F9.xml"], key=natural_order)
    ['F9.xml', 'f10.xml']
    """
    return [
        part.zfill(20) if part.isdigit() else part for part in regex.split(r"(\d+)", name.lower())
    ]


def pack(members: Iterable[tuple[str, str | bytes]]) -> bytes:
    packed = io.BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in members:
            archive.writestr(name, content)
    return packed.getvalue()
