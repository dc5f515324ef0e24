"""The wrapping that DOCX and XLSX files share."""

from collections.abc import Mapping
from pathlib import PurePosixPath

from normalizer.formats import archives
from normalizer.formats.escaping import DECLARATION

SCHEMAS = "http://schemas.openxmlformats.org"
RELATIONS = f"{SCHEMAS}/officeDocument/2006/relationships"


def pack(folder: str, vocabulary: str, parts: Mapping[str, tuple[str, str]]) -> bytes:
    """`parts` gives each file's kind and XML. The first refers to the rest, by their stems."""
    main, *rest = parts
    kinds = f"application/vnd.openxmlformats-officedocument.{vocabulary}"
    types = (
        f'<Types xmlns="{SCHEMAS}/package/2006/content-types"><Default Extension="rels" '
        'ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
        + "".join(
            f'<Override PartName="/{folder}/{name}" ContentType="{kinds}.{kind}+xml"/>'
            for name, (kind, _) in parts.items()
        )
        + "</Types>"
    )
    files = {
        "[Content_Types].xml": types,
        "_rels/.rels": _relations({f"{folder}/{main}": "officeDocument"}),
        f"{folder}/_rels/{main}.rels": _relations({name: parts[name][0] for name in rest}),
        **{f"{folder}/{name}": xml for name, (_, xml) in parts.items()},
    }
    return archives.pack((name, DECLARATION + xml) for name, xml in files.items())


def _relations(kinds: Mapping[str, str]) -> str:
    listed = "".join(
        f'<Relationship Id="{PurePosixPath(target).stem}"'
        f' Type="{RELATIONS}/{kind}" Target="{target}"/>'
        for target, kind in kinds.items()
    )
    return f'<Relationships xmlns="{SCHEMAS}/package/2006/relationships">{listed}</Relationships>'
