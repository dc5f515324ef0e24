"""Faults in what a user gave us, as opposed to faults in the program."""

MESSAGES = {
    "empty": "The file has no text in it.",
    "not_text": "This is not a plain text file. Save it as plain text (UTF-8) and try again.",
    "text_damaged": (
        "The text is cut short at line {line}, or changes its encoding there. Mend that line, or"
        " save the file again as UTF-8."
    ),
    "too_large": "The file is larger than the limit of {megabytes} MB. Cut it into parts.",
    "pair_columns": (
        "Line {line} should have two columns, the original and the normalized text, with one tab"
        " between them, but it has {columns}."
    ),
    "pair_empty": "Line {line} has no original before the tab.",
    "pair_too_long": "Line {line} is longer than {limit} characters. Cut it into shorter passages.",
    "too_long": "The text has more than {millions} million characters. Cut it into parts.",
    "pdf": (
        "This is a PDF, which holds pictures of pages rather than a transcription. Use the file"
        " that it was made from, or have it read in Transkribus or eScriptorium."
    ),
    "old_office": (
        "This is an old Word or Excel file (.doc, .xls), or one with a password. Save it as .docx"
        " or .xlsx, with no password, and try again."
    ),
    "other_office": "This is an RTF or OpenDocument file. Save it as .docx or .xlsx and try again.",
    "image_alone": (
        "This is an image. Upload the transcription first, and then add the page images to it."
    ),
    "xml_damaged": (
        "The XML is damaged or cut short at line {line} ({cause}). Mend it there, or export it"
        " again."
    ),
    "xml_entity": (
        "Line {line} uses an entity that the file does not spell out, or one that grows too large."
        " Other files are never loaded: put the characters themselves in its place."
    ),
    "xml_deep": "The XML nests elements more than {limit} deep. Export it again with less markup.",
    "xml_large": "The XML has more than {limit} tags. Cut it into parts.",
    "xml_unknown": (
        "This XML starts with <{root}>, which Antikva does not know. Export it as TEI P5, PAGE XML,"
        " ALTO or CorA-XML."
    ),
    "zip_damaged": "The file is damaged or cut short. Copy, save or export it again.",
    "zip_password": "The archive has a password. Pack it again without one.",
    "zip_large": "Unpacked, the file is over the limit of {megabytes} MB. Cut it into parts.",
    "zip_many": "The archive holds more than {limit} files. Cut it into parts.",
    "zip_content": (
        "An archive should hold the PAGE XML or ALTO pages of one text, or one other transcription,"
        " with any images. Unpack it, and choose the files themselves."
    ),
    "zip_several": (
        "The archive holds several exported documents. Export them one by one, or pack the folder"
        " of each on its own."
    ),
    "zip_no_images": "The archive holds no JPEG, PNG, TIFF or WebP images.",
    "image_damaged": "{name} is damaged, or is not a JPEG, PNG, TIFF or WebP image. Save it again.",
    "image_large": "{name} has more than {megapixels} million pixels. Save it at a smaller size.",
    "table_large": "The table has more than {limit} cells. Remove stray cells, or divide it.",
    "table_columns": (
        "The table has {columns} columns of text and no header that Antikva knows. Write"
        " “original” and “normalized” above the columns to read."
    ),
    "table_original": "Row {row} has a normalized form but no original. Fill it in, or delete it.",
    "table_state": (
        "Row {row} has the state “{state}”. Write “confirmed” for a person's form, or “proposed”"
        " for a machine's."
    ),
    "table_rows": "A spreadsheet holds {limit} rows at most. Choose TSV instead.",
    "no_pairs": "The pairs hold no words to learn from.",
    "model_missing": "There is no model in {path}.",
    "model_damaged": "The model is damaged. Copy or train it again.",
    "model_version": "The model has format {version}, which needs a newer Antikva.",
    "rule": "A correspondence maps one to three letters of the print to at most three modern ones.",
}


def worded(message: str, details: dict[str, object]) -> str:
    """A fault in one file of an archive starts with that file's name."""
    member = f"{details['member']}: " if "member" in details else ""
    return member + message.format(**details)


class InputError(ValueError):
    """Its message is fit to show; `code` and `details` let an interface translate it."""

    def __init__(self, code: str, **details: object) -> None:
        super().__init__(worded(MESSAGES[code], details))
        self.code = code
        self.details = details

    def in_file(self, member: str) -> InputError:
        """The same fault, in one of several files that came together."""
        return InputError(self.code, **{**self.details, "member": member})
