from antikva import prepared
from antikva.projects.access import get_project
from antikva.projects.models import Role, User
from antikva.texts.models import Text

_visible = prepared.select(lambda pk: Text.objects.visible().filter(pk=pk))


def get_text(user: User, text_id: int, role: Role = Role.READER) -> Text:
    text: Text = prepared.one_or_404(_visible(text_id))
    text.project = get_project(user, text.project_id, role)
    return text
