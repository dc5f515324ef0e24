from django.contrib import messages
from django.contrib.auth import login, update_session_auth_hash
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import PasswordChangeForm, SetPasswordForm
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from antikva.projects import links
from antikva.projects.access import Request, check_owner
from antikva.projects.forms import AccountForm
from antikva.projects.models import Link, Membership, User


@login_not_required
def follow_link(request: HttpRequest, secret: str) -> HttpResponse:
    link = links.find(secret)
    if link is None:
        return render(request, "projects/link_spent.html", status=404)
    if link.project and link.project.memberships.filter(user=request.user.pk or 0).exists():
        messages.info(request, _("You are already in this project, so the link was not used up."))
        return redirect("projects:home")
    data = request.POST if request.method == "POST" else None
    form: SetPasswordForm | AccountForm | None
    if link.user:
        form = SetPasswordForm(link.user, data)
    else:
        form = None if link.project and request.user.is_authenticated else AccountForm(data)
    if data is None or (form and not form.is_valid()):
        return render(request, "projects/link.html", {"link": link, "form": form})
    with transaction.atomic():
        if not links.use_up(link):
            return render(request, "projects/link_spent.html", status=404)
        user = form.save() if form else request.user
        assert isinstance(user, User)
        if link.purpose == Link.Purpose.OWNER:
            User.objects.filter(pk=user.pk).update(is_owner=True)
        if link.project:
            Membership.objects.get_or_create({"role": link.role}, project=link.project, user=user)
    login(request, user, "antikva.logins.Backend")
    return redirect("projects:home")


def change_password(request: Request) -> HttpResponse:
    form = PasswordChangeForm(request.user, request.POST or None)
    if form.is_valid():
        update_session_auth_hash(request, form.save())
        messages.success(request, _("Saved."))
        return redirect("projects:home")
    return render(request, "projects/password.html", {"form": form})


@require_safe
def accounts(request: Request) -> HttpResponse:
    check_owner(request)
    return _accounts_page(request)


@never_cache
@require_POST
def reset_password(request: Request, user_id: int) -> HttpResponse:
    """Only the owner may: an account reaches further than any one admin's project."""
    check_owner(request)
    person = get_object_or_404(User, pk=user_id)
    link = request.build_absolute_uri(links.for_password(person))
    return _accounts_page(request, person=person, link=link)


def _accounts_page(request: Request, **context: object) -> HttpResponse:
    context["people"] = User.objects.order_by("username")
    return render(request, "projects/accounts.html", context)
