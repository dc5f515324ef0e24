"""CoNLL-U with no analysis yet: the normalized words, and in MISC where each came from."""

import unicodedata
from collections.abc import Iterable

from normalizer.formats.document import Document, mark_names
from normalizer.formats.sentences import sentences, token_ids
from normalizer.units import Unit


def write(document: Document, units: Iterable[Unit]) -> str:
    lines = []
    for number, sentence in enumerate(sentences(document, units), 1):
        if number == 1:
            lines.append("# newdoc")
            lines += [f"# meta::{k} = {fact}" for k, fact in document.details.listed().items()]
        text = "".join([" " * word.has_space_before + word.form for word in sentence])
        lines += [f"# sent_id = {number}", f"# text = {text.lstrip()}"]
        for at, (form, _, entry) in enumerate(sentence, 1):
            misc = f"Orig={_escaped(entry.original)}|TokenId={token_ids(document, entry)}"
            if entry.is_normalized:
                misc += f"|State={entry.state}"
            if entry.p is not None:
                misc += f"|Prob={entry.p}"
            if entry.editor:
                misc += f"|Editor={_escaped(entry.editor)}"
            if entry.marks:
                misc += f"|Marks={mark_names(entry.marks)}"
            if at < len(sentence) and not sentence[at].has_space_before:
                misc += "|SpaceAfter=No"
            lines.append(f"{at}\t{form}\t_\t_\t_\t_\t_\t_\t_\t{misc}")
        lines.append("")
    # The format allows only composed letters.
    return "".join([unicodedata.normalize("NFC", line) + "\n" for line in lines])


def _escaped(value: str) -> str:
    r"""As Universal Dependencies escapes the values of SpacesAfter.

    >>> print(_escaped("meg vagyon|"))
    meg\svagyon\p
    """
    if value.isalpha():
        return value
    return "\\s".join(value.replace("\\", "\\\\").replace("|", "\\p").split())
