from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _


class DetailsForm(forms.Form):
    title = forms.CharField(label=_("Title"), max_length=300)
    printer = forms.CharField(
        label=_("Printer"),
        max_length=200,
        required=False,
        widget=forms.TextInput({"list": "printers"}),
    )
    year = forms.IntegerField(label=_("Year"), min_value=1, max_value=2100, required=False)


class UploadForm(DetailsForm):
    """The files themselves are read one by one, so that a bad one does not stop the rest."""

    title = forms.CharField(
        label=_("Title"),
        max_length=300,
        required=False,
        help_text=_("If you leave it empty, a file's name is its title."),
    )
    pasted = forms.CharField(
        label=_("Or paste a text"),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 6, "class": "print", "spellcheck": "false"}),
    )

    def clean(self) -> dict[str, Any] | None:
        if not self.files and not self.data.get("pasted", "").strip():
            raise forms.ValidationError(_("Choose a file, or paste a text."))
        return super().clean()
