from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import SetPasswordForm
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from antikva.projects import links
from antikva.projects.forms import AccountForm
from antikva.projects.models import Link, Membership, User


@login_not_required
def follow_link(request: HttpRequest, secret: str) -> HttpResponse:
    link = links.find(secret)
    if link is None:
        return render(request, "projects/link_spent.html", status=404)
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
    login(request, user)
    return redirect("projects:home")
