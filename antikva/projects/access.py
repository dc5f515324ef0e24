"""Who may reach a project. To anyone outside it, it does not exist."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django_htmx.middleware import HtmxDetails

from antikva.projects.models import Membership, Project, Role, User


class Request(HttpRequest):
    """A request that has passed the login middleware."""

    user: User
    htmx: HtmxDetails


def get_project(user: User, project_id: int, role: Role = Role.READER) -> Project:
    memberships = Membership.objects.select_related("project").filter(project__deleted_at=None)
    membership = get_object_or_404(memberships, user=user, project_id=project_id)
    if membership.role < role:
        raise PermissionDenied
    membership.project.role = Role(membership.role)
    return membership.project
