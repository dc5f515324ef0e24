from django import forms
from django.contrib.auth.forms import UserCreationForm
from django.utils.translation import gettext_lazy as _

from antikva.projects.models import Project, Role, User


class AccountForm(UserCreationForm):
    class Meta:
        model = User
        fields = ["username", "name"]
        help_texts = {"username": ""}


class ProjectForm(forms.ModelForm):
    class Meta:
        model = Project
        fields = ["name"]


class RoleForm(forms.Form):
    role = forms.TypedChoiceField(
        label=_("Role"), choices=Role.choices, coerce=lambda n: Role(int(n)), initial=Role.EDITOR
    )


class InvitationForm(RoleForm):
    invitee = forms.CharField(
        label=_("For whom"),
        max_length=150,
        required=False,
        help_text=_("Only a reminder for you, in the list of open invitations."),
    )
