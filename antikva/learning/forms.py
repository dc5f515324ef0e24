import hashlib
import re
import unicodedata
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from antikva.input_errors import describe
from antikva.learning import correspondences, rules, uploads
from antikva.learning.models import Course, Edition
from antikva.projects.models import Project
from normalizer.errors import InputError
from normalizer.formats import modern, pairs
from normalizer.knowledge import RuleKind
from normalizer.letters import key

MOST_WORDS = 50_000
MOST_PREFERRED = 2000
_WORD = re.compile(r"[^\W\d_][\w'’ʼ-]{0,47}")
_ARROW = re.compile(r"\s*(?:[-=]*>|[→=,;\s])\s*")
_PRINT = {"class": "print", "spellcheck": "false", "autocomplete": "off", "autocapitalize": "off"}


class RuleForm(forms.Form):
    original = forms.CharField(label=_("In the print"), widget=forms.TextInput(_PRINT))
    modern = forms.CharField(label=_("Modern"), required=False, widget=forms.TextInput(_PRINT))
    kind = forms.ChoiceField(
        label=_("Rule"),
        choices=[
            (RuleKind.ADD.value, _("Add: it may be read so")),
            (RuleKind.FORBID.value, _("Forbid: never read so")),
            (RuleKind.FIX.value, _("Fix: always read so")),
        ],
    )

    def clean(self) -> None:
        if not self.errors:
            kind, original, modern = (self.cleaned_data[f] for f in ("kind", "original", "modern"))
            try:
                self.rule = rules.typed(RuleKind(kind), original, modern)
            except InputError as error:
                raise forms.ValidationError(describe(error)) from error


class HouseRulesForm(forms.Form):
    guidelines = forms.CharField(
        label=_("Guidelines"),
        required=False,
        max_length=100_000,
        widget=forms.Textarea({"rows": 8}),
        help_text=_("Editors see these beside the text."),
    )
    preferred = forms.CharField(
        label=_("Preferred forms"),
        required=False,
        widget=forms.Textarea({"rows": 10, **_PRINT}),
        help_text=_("One a line, the form to avoid first: keresztény = keresztyén"),
    )
    words = forms.CharField(
        label=_("Word list"),
        required=False,
        widget=forms.Textarea({"rows": 10, **_PRINT}),
        help_text=_("Extinct words and names that the model should accept, in modern spelling."),
    )
    # What the page was made from, so that saving does not overwrite someone else's change.
    seen = forms.CharField(widget=forms.HiddenInput)

    @staticmethod
    def values_of(project: Project, course: Course) -> dict[str, str]:
        values = {
            "guidelines": project.guidelines,
            "preferred": "\n".join(f"{a} = {b}" for a, b in sorted(course.preferred.items())),
            "words": "\n".join(course.words),
        }
        return values | {"seen": hashlib.sha256(repr(values).encode()).hexdigest()}

    def clean_words(self) -> list[str]:
        words: set[str] = set()
        for number, line in self._lines("words"):
            words.update(_word(word, number) for word in re.findall(r"[^\s,;]+", line))
        _check_length(len(words), MOST_WORDS)
        return sorted(words, key=lambda word: (word.casefold(), word))

    def clean_preferred(self) -> dict[str, str]:
        found: dict[str, str] = {}
        for number, line in self._lines("preferred"):
            if len(forms_in_line := _ARROW.split(line)) != 2:
                raise correspondences.refusal(number, str(_("Write two words, with = between.")))
            avoided, wanted = (key(_word(word, number)) for word in forms_in_line)
            is_chained = avoided in found.values() or wanted in found or avoided == wanted
            if is_chained or found.setdefault(avoided, wanted) != wanted:
                cause = _("A form can have only one replacement, which is not itself replaced.")
                raise correspondences.refusal(number, str(cause))
            _check_length(len(found), MOST_PREFERRED)
        return found

    def _lines(self, field: str) -> list[tuple[int, str]]:
        lines = unicodedata.normalize("NFC", self.data.get(field, "")).splitlines()
        return [(number, line.strip()) for number, line in enumerate(lines, 1) if line.strip()]


def _word(word: str, row: int) -> str:
    if not _WORD.fullmatch(word):
        raise correspondences.refusal(row, _("“%(word)s” is not a word.") % {"word": word[:60]})
    return word


def _check_length(length: int, limit: int) -> None:
    if length > limit:
        raise forms.ValidationError(_("The list may hold %(limit)s entries.") % {"limit": limit})


class EditionForm(forms.Form):
    kind = forms.ChoiceField(label=_("What it is"), choices=Edition.Kind.choices)
    file = forms.FileField(
        label=_("File"),
        help_text=_(
            "An edition has two columns, the original and the normalized text, with a word or a"
            " passage in each row. Modern text is a plain text file."
        ),
    )
    printer = forms.CharField(
        label=_("Printer"),
        max_length=200,
        required=False,
        widget=forms.TextInput({"list": "printers"}),
        help_text=_("An edition counts most in its printer’s texts."),
    )

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        if not self.errors:
            try:
                data = given["data"] = uploads.read(given["file"])
                if given["kind"] == Edition.Kind.MODERN:
                    modern.read(data)
                elif not any(normalized for _original, normalized in pairs.read(data)):
                    raise InputError("no_pairs")
            except InputError as error:
                self.add_error("file", describe(error))
        return given
