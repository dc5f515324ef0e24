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
