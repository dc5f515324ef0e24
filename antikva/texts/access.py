from django.shortcuts import get_object_or_404

from antikva.projects.access import get_project
from antikva.projects.models import Role, User
from antikva.texts.models import Text


def get_text(user: User, text_id: int, role: Role = Role.READER) -> Text:
    text = get_object_or_404(Text.objects.visible(), pk=text_id)
    text.project = get_project(user, text.project_id, role)
    return text
