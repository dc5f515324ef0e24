from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from antikva.projects import links, members
from antikva.projects.access import Request, get_project
from antikva.projects.forms import InvitationForm, RoleForm
from antikva.projects.models import Link, Membership, Role


@never_cache
def people(request: Request, project_id: int) -> HttpResponse:
    project = get_project(request.user, project_id, Role.ADMIN)
    form = InvitationForm(request.POST or None)
    context = {"project": project, "form": form, "roles": Role.choices}
    if form.is_valid():
        path = links.invitation(project, by=request.user, **form.cleaned_data)
        context["invitation"] = request.build_absolute_uri(path)
    context["memberships"] = project.memberships.select_related("user").order_by("-role", "pk")
    context["open_invitations"] = project.links.filter(expires_at__gt=timezone.now()).order_by("pk")
    return render(request, "projects/people.html", context)


@require_POST
def change_role(request: Request, membership_id: int) -> HttpResponse:
    membership = _get_membership(request, membership_id)
    form = RoleForm(request.POST)
    if not form.is_valid():
        return redirect("projects:people", membership.project_id)
    return _change(request, membership, form.cleaned_data["role"])


@require_POST
def remove(request: Request, membership_id: int) -> HttpResponse:
    return _change(request, _get_membership(request, membership_id), None)


@require_POST
def withdraw_invitation(request: Request, link_id: int) -> HttpResponse:
    link = get_object_or_404(Link, pk=link_id, purpose=Link.Purpose.INVITATION)
    project = get_project(request.user, link.project_id or 0, Role.ADMIN)
    link.delete()
    return redirect("projects:people", project.pk)


def _get_membership(request: Request, membership_id: int) -> Membership:
    membership = get_object_or_404(Membership, pk=membership_id)
    get_project(request.user, membership.project_id, Role.ADMIN)
    return membership


def _change(request: Request, membership: Membership, role: Role | None) -> HttpResponse:
    try:
        members.change(membership, role)
    except members.LastAdmin:
        messages.error(request, _("A project needs an admin. Make someone else an admin first."))
    else:
        removed = _("%(name)s is no longer in the project. Their work is kept.")
        messages.success(request, _("Saved.") if role else removed % {"name": membership.user})
        if membership.user == request.user and role != Role.ADMIN:
            return redirect("projects:home")
    return redirect("projects:people", membership.project_id)
