import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from antikva.exchange import stored
from antikva.exchange.models import StoredFile
from antikva.projects.models import Project

# Their names on the command line, and what each is for.
FORMATS = {
    "text": (_("Plain text"), _("The normalized text, line for line as in the print.")),
    "paragraphs": (_("Plain text in paragraphs"), _("The lines run on, for reading and quoting.")),
    "docx": (_("Word"), _("The transcription and the normalized text side by side, to print.")),
    "xlsx": (_("Excel"), _("A row for each unit: place, both forms, state, probability, editor.")),
    "tsv": (_("TSV"), _("The same table as plain text.")),
    "tei": (_("TEI P5"), _("Both layers, for an edition. A TEI upload keeps its own markup.")),
    "cora": (_("CorA-XML"), _("For annotating in CorA.")),
    "conllu": (_("CoNLL-U"), _("Sentences of normalized words, for taggers and corpus tools.")),
    "emtsv": (_("emtsv"), _("For the e-magyar analysers.")),
    "jsonl": (_("JSON Lines"), _("Each unit with its five best candidates, for scripts.")),
}


class FilesForm(forms.Form):
    """The page's script sends the files ahead, in parts, and puts their ids in `sent`."""

    sent = forms.CharField(required=False, widget=forms.HiddenInput)

    def is_empty(self) -> bool:
        return not (self.files or self.data.get("sent"))

    def clean(self) -> dict[str, Any] | None:
        if self.is_empty():
            raise forms.ValidationError(_("Choose a file."))
        return super().clean()

    def stored_files(self, project: Project) -> list[StoredFile]:
        ids = set(map(int, re.findall(r"\d{1,15}", self.cleaned_data["sent"])))
        unclaimed = project.stored_files.filter(upload=None, exports=None)
        attached = self.files.getlist("files") if self.files else []
        return [
            *(file for file in unclaimed if file.pk in ids),
            *(stored.save(project.pk, file.name or "", file.file or b"") for file in attached),
        ]


class UploadForm(FilesForm):
    pasted = forms.CharField(
        label=_("Or paste a text"),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 4, "class": "print", "spellcheck": "false"}),
    )
    title = forms.CharField(
        label=_("Title"),
        max_length=300,
        required=False,
        help_text=_("What you leave empty is taken from the file."),
    )
    printer = forms.CharField(
        label=_("Printer"),
        max_length=200,
        required=False,
        widget=forms.TextInput({"list": "printers"}),
    )
    year = forms.IntegerField(label=_("Year"), min_value=1, max_value=2100, required=False)

    def is_empty(self) -> bool:
        return super().is_empty() and not self.data.get("pasted", "").strip()

    def stored_files(self, project: Project) -> list[StoredFile]:
        files = super().stored_files(project)
        if (pasted := self.cleaned_data["pasted"]).strip():
            files.append(stored.save(project.pk, "", pasted.encode()))
        return files

    def typed(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in ("title", "printer", "year")}
