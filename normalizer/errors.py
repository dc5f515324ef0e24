"""Faults in what a user gave us, as opposed to faults in the program."""

MESSAGES = {
    "empty": "The file has no text in it.",
    "not_text": "This is not a plain text file. Save it as plain text (UTF-8) and try again.",
    "too_large": "The file is larger than the limit of {megabytes} MB. Cut it into parts.",
    "pair_columns": (
        "Line {line} should have two columns, the original and the normalized text, with one tab"
        " between them, but it has {columns}."
    ),
    "pair_empty": "Line {line} has no original before the tab.",
    "pair_too_long": "Line {line} is longer than {limit} characters. Cut it into shorter passages.",
    "no_pairs": "The pairs hold no words to learn from.",
    "model_missing": "There is no model in {path}.",
    "model_damaged": "The model is damaged. Copy or train it again.",
    "model_version": "The model has format {version}, which needs a newer Antikva.",
    "rule": "A correspondence maps one to three letters of the print to at most three modern ones.",
}


class InputError(ValueError):
    """Its message is fit to show; `code` and `details` let an interface translate it."""

    def __init__(self, code: str, **details: object) -> None:
        super().__init__(MESSAGES[code].format(**details))
        self.code = code
        self.details = details
