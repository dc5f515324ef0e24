from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from antikva.projects.models import Membership, Project, Role
from antikva.team.models import Assignment, Move
from antikva.texts.models import Printer, Text, TextQuerySet

NOBODY = 0


class MoveForm(forms.Form):
    move = forms.TypedChoiceField(choices=Move.choices, coerce=Move)
    note = forms.CharField(required=False)


class MemberField(forms.ModelChoiceField):
    def label_from_instance(self, obj: Any) -> str:
        return str(obj.user)


class BoardFilter(forms.Form):
    printer = forms.ModelChoiceField(
        Printer.objects.none(), label=_("Printer"), empty_label=_("All"), required=False
    )
    stage = forms.ChoiceField(
        label=_("Stage"), choices=[("", _("All")), *Text.Stage.choices], required=False
    )
    assignee = forms.TypedChoiceField(label=_("Assigned to"), coerce=int, required=False)

    def __init__(self, project: Project, data: Any) -> None:
        super().__init__(data)
        self.project = project
        members = project.memberships.select_related("user").order_by("pk")
        people = [("", _("All")), (NOBODY, _("Nobody")), *((m.pk, str(m.user)) for m in members)]
        self.fields["assignee"].choices = people  # type: ignore[attr-defined]
        self.fields["printer"].queryset = project.printers.order_by("name")  # type: ignore[attr-defined]

    def texts(self) -> TextQuerySet:
        texts = self.project.texts.visible()
        if not self.is_valid():
            return texts.none()
        chosen = self.cleaned_data
        if chosen["printer"]:
            texts = texts.filter(print__printer=chosen["printer"])
        if chosen["stage"]:
            texts = texts.filter(stage=chosen["stage"])
        if chosen["assignee"] == NOBODY:
            return texts.filter(assignments=None)
        if chosen["assignee"]:
            return texts.filter(assignments__member=chosen["assignee"]).distinct()
        return texts


class AssignmentForm(forms.Form):
    texts = forms.ModelMultipleChoiceField(
        Text.objects.none(), error_messages={"required": _("Tick at least one text.")}
    )
    member = MemberField(Membership.objects.none(), label=_("Person"))
    first_page = forms.CharField(label=_("From page"), max_length=32, required=False)
    last_page = forms.CharField(label=_("To page"), max_length=32, required=False)

    def __init__(self, project: Project, data: Any = None) -> None:
        super().__init__(data)
        editors = project.memberships.filter(role__gte=Role.EDITOR).select_related("user")
        self.fields["member"].queryset = editors.order_by("pk")  # type: ignore[attr-defined]
        self.fields["texts"].queryset = project.texts.visible()  # type: ignore[attr-defined]

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        first, last = (data.get(end, "").strip("[] ") for end in ("first_page", "last_page"))
        self.parts = {
            text: _pages(text, first, last) if first or last else {"start": None}
            for text in data.get("texts", ())
        }
        return data

    def save(self) -> None:
        for text, part in self.parts.items():
            same = {"text": text, "member": self.cleaned_data["member"], **part}
            if not Assignment.objects.filter(**same).exists():
                Assignment.objects.create(**same)


def _pages(text: Text, first: str, last: str) -> dict[str, Any]:
    """An end that is left empty is the text's own."""
    tokens = text.tokens.exclude(page="").order_by("position")
    opening = (tokens.filter(page__iexact=first) if first else tokens).first()
    closing = (tokens.filter(page__iexact=last) if last else tokens).last()
    if opening is None or closing is None:
        page = last if opening or not first else first
        message = _("“%(title)s” has no page %(page)s.")
        raise forms.ValidationError(message % {"title": text.title, "page": page})
    if closing.position < opening.position:
        raise forms.ValidationError(_("The last page comes before the first."))
    return {
        "first_page": opening.page,
        "last_page": closing.page,
        "start": opening.position if first else 0,
        "stop": closing.position + 1,
    }
