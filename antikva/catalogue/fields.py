"""The catalogue's values as bibliographers write them, in a form or in a spreadsheet."""

import re
import unicodedata
from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils import translation
from django.utils.translation import gettext as _

from antikva.catalogue.alphabet import loosely

# Also "without place", "without printer" and "without year", in Latin and Hungarian.
UNKNOWN = {"", "unknown", "ismeretlen", "anonymous", "anon", "nevtelen", "n a", "null"}
UNKNOWN |= {"s l", "s n", "s t", "s a", "h n", "ny n", "e n"}
YES = {"yes", "y", "true", "igen", "i", "igaz", "x", "1"}
NO = {"no", "n", "false", "nem", "hamis", "0", *UNKNOWN}

RMNY = re.compile(
    r"(?:rmny\.? ?)?(?:[iv]+[.,]? ?)?(?P<series>app|s)?\.? ?0*(?P<number>\d{1,5})"
    r"\.? ?(?P<letter>[a-z]?)(?: ?/ ?(?P<part>\d{1,3}))?\.?",
    re.ASCII,
)
_YEAR = re.compile(
    r"(?P<about>\[? ?(?:c|ca|circa|kb)?\.? ?\[?)(?P<year>\d[ ,.'’]?\d{3})(?:[.,]0+)?\.?"
    r"(?P<doubt> ?\]? ?(?:\(?\?\)?|k\.?|körül)? ?\]?)"
)
_COUNT = re.compile(
    r"(?P<number>\d{1,3}(?:[ ,.'’]\d{3}){1,2}|\d{1,9})(?:[.,]00?)? ?(?P<unit>[^\d]*)", re.ASCII
)
UNITS = {
    "pages": {"p", "pp", "page", "pages", "o", "old", "oldal", "lap"},
    "words": {"word", "words", "szo"},
}


def tidy(text: str) -> str:
    return unicodedata.normalize("NFC", " ".join(text.replace("\u200b", "").split()))


def is_known(text: str) -> bool:
    return loosely(text) not in UNKNOWN


def in_any_language(labels: Mapping[str, Any]) -> dict[str, str]:
    """From each name, and each of its labels taken loosely, to the name."""
    found = {loosely(name): name for name in labels}
    for language in "en", "hu":
        with translation.override(language):
            found |= {loosely(str(label)): name for name, label in labels.items()}
    return found


class Words(forms.CharField):
    """Text on one line. Empty if it is not known."""

    def __init__(self, suggestions: str = "", **options: Any) -> None:
        widget = forms.TextInput({"list": suggestions} if suggestions else {})
        super().__init__(required=False, widget=widget, **options)

    def to_python(self, value: Any) -> str:
        text = tidy(str(value or ""))
        return text if is_known(text) else ""


class RmnyNumber(Words):
    """
    >>> [RmnyNumber().clean(typed) for typed in ("RMNy. I. 88A.", "304 / 1", "App. 7")]
    ['88a', '304/1', 'App. 7']
    """

    def to_python(self, value: Any) -> str:
        if not (text := super().to_python(value)):
            return ""
        if not (found := RMNY.fullmatch(re.sub(r"[.,]0+$", "", text.lower()))):
            message = _(
                "“%(text)s” is not an RMNy number such as 88, 88a or 304/1. If a spreadsheet has"
                " turned it into a date, format the column as text."
            )
            raise forms.ValidationError(message, params={"text": text[:40]})
        series = {"app": "App. ", "s": "S ", None: ""}[found["series"]]
        part = f"/{int(found['part'])}" if found["part"] else ""
        return f"{series}{found['number']}{found['letter']}{part}"


class Authors(Words):
    """
    >>> Authors().clean("Heltai Gáspár, Dávid Ferenc"), Authors().clean("Heltai, Gáspár; ?")
    ('Heltai Gáspár; Dávid Ferenc', 'Heltai, Gáspár')
    """

    def to_python(self, value: Any) -> str:
        names = []
        for name in re.split(r"[;|\n]", str(value or "")):
            parts = re.split(r",| és | and ", name)
            # A comma may also stand between one person's two names.
            names += parts if all(len(part.split()) > 1 for part in parts) else [name]
        return "; ".join(dict.fromkeys(filter(None, map(super().to_python, names))))


class Year(Words):
    """
    >>> [Year().clean(typed) for typed in ("1565.", "[1565]", "c. 1565", "1565 körül", "é. n.")]
    ['1565', '1565?', '1565?', '1565?', '']
    """

    def to_python(self, value: Any) -> str:
        if not (text := super().to_python(value)):
            return ""
        found = _YEAR.fullmatch(text.lower())
        if not found or not 1000 <= (year := int(re.sub(r"\D", "", found["year"]))) <= 2100:
            message = _("“%(text)s” is not one year. Write 1565, or 1565? if it is uncertain.")
            raise forms.ValidationError(message, params={"text": text[:40]})
        return f"{year}{'?' if (found['about'] + found['doubt']).strip() else ''}"


class Count(Words):
    """
    >>> [Count("pages").clean(typed) for typed in ("1 200", "1,200", "96 oldal", "96.0")]
    ['1200', '1200', '96', '96']
    """

    def __init__(self, unit: str, **options: Any) -> None:
        super().__init__(**options)
        self.unit = unit

    def to_python(self, value: Any) -> str:
        if not (text := super().to_python(value)):
            return ""
        found = _COUNT.fullmatch(text)
        number = int(re.sub(r"\D", "", found["number"])) if found else 0
        if not (found and number and loosely(found["unit"]) in {"", *UNITS[self.unit]}):
            message = _("“%(text)s” is not a whole number above zero.")
            raise forms.ValidationError(message, params={"text": text[:40]})
        return str(number)


class Choice(forms.ChoiceField):
    """It also takes a choice's label in either language, and the `synonyms`."""

    def __init__(self, labels: Mapping[str, Any], synonyms: Mapping[str, str], **options: Any):
        super().__init__(choices={"": "", **labels}, required=False, **options)
        self.labels, self.synonyms = labels, synonyms

    def to_python(self, value: Any) -> str:
        if (text := loosely(str(value or ""))) in UNKNOWN:
            return ""
        if chosen := self.synonyms.get(text) or in_any_language(self.labels).get(text):
            return chosen
        words = ", ".join(map(str, self.labels.values()))
        message = _("“%(text)s” is not one of these: %(words)s.")
        raise forms.ValidationError(message, params={"text": str(value)[:40], "words": words})


class YesOrNo(forms.BooleanField):
    def to_python(self, value: Any) -> bool:
        if (text := loosely(str(value))) not in YES | NO:
            message = _("“%(text)s” is neither yes nor no.")
            raise forms.ValidationError(message, params={"text": str(value)[:40]})
        return text in YES
