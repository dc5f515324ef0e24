"""Records of arrays as a ZIP archive: a JSON outline and raw numbers, with no pickle."""

import io
import json
import zipfile
import zlib
from typing import Any, get_type_hints

import numpy as np

from normalizer.compiled.arrays import Array, in_threads
from normalizer.errors import InputError

FORMAT = 1
MOST_UNPACKED_BYTES = 2**30
_OUTLINE = "outline.json"
_DTYPES = {"bool", "uint8", "int32", "uint32", "int64", "float32"}


def dumps(record: Any) -> bytes:
    """The same record always gives the same bytes."""
    arrays: list[Array] = []
    outline = {"format": FORMAT, "content": _outline(record, arrays)}
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr(zipfile.ZipInfo(_OUTLINE), json.dumps(outline), zipfile.ZIP_DEFLATED)
        for number, array in enumerate(arrays):
            # All first bytes, then all second bytes: a third smaller once compressed.
            planes = array.ravel().view(np.uint8).reshape(-1, array.itemsize).T.tobytes()
            archive.writestr(zipfile.ZipInfo(str(number)), planes, zipfile.ZIP_DEFLATED)
    return data.getvalue()


def loads[Record](kind: type[Record], data: bytes) -> Record:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MOST_UNPACKED_BYTES:
                raise InputError("model_damaged")
            outline = json.loads(archive.read(_OUTLINE))
            if outline["format"] != FORMAT:
                raise InputError("model_version", version=outline["format"])
            names = archive.namelist()
            planes = dict(zip(names, in_threads(archive.read, names), strict=True))
        return _rebuild(kind, outline["content"], planes)
    except InputError:
        raise
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        LookupError,
        RuntimeError,
        TypeError,
        ValueError,
    ) as error:
        raise InputError("model_damaged") from error


def _outline(value: Any, arrays: list[Array]) -> Any:
    if isinstance(value, np.ndarray):
        arrays.append(value)
        return {"array": len(arrays) - 1, "dtype": value.dtype.name, "shape": value.shape}
    if isinstance(value, bool | int | float | str):
        return value
    return {name: _outline(getattr(value, name), arrays) for name in get_type_hints(type(value))}


def _rebuild(kind: Any, outline: Any, planes: dict[str, bytes]) -> Any:
    if kind in (bool, int, float, str):
        return kind(outline)
    if kind != Array:
        fields = get_type_hints(kind).items()
        return kind(*(_rebuild(field, outline[name], planes) for name, field in fields))
    if outline["dtype"] not in _DTYPES:
        raise InputError("model_damaged")
    array = np.empty(outline["shape"] if planes[str(outline["array"])] else 0, outline["dtype"])
    stored = np.frombuffer(planes[str(outline["array"])], np.uint8).reshape(array.itemsize, -1)
    for place, plane in enumerate(stored):
        array.ravel().view(np.uint8)[place :: array.itemsize] = plane
    return array.reshape(outline["shape"])
