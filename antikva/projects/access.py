"""Who may reach a project. To anyone outside it, it does not exist."""

from django.core.exceptions import PermissionDenied
from django.db.models import F
from django.http import HttpRequest
from django_htmx.middleware import HtmxDetails

from antikva import prepared
from antikva.projects.models import Project, Role, User


class Request(HttpRequest):
    """A request that has passed the login middleware."""

    user: User
    htmx: HtmxDetails


_with_role = prepared.select(
    lambda user, pk: Project.objects.of(user).filter(pk=pk).annotate(role=F("memberships__role"))  # type: ignore[no-redef]
)


def get_project(user: User, project_id: int, role: Role = Role.READER) -> Project:
    project: Project = prepared.one_or_404(_with_role(user.pk, project_id))
    if project.role < role:
        raise PermissionDenied
    project.role = Role(project.role)
    return project


def check_owner(request: Request) -> None:
    if not request.user.is_owner:
        raise PermissionDenied
