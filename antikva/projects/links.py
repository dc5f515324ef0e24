"""One-time links, which stand in for e-mail."""

import hashlib
import secrets
from datetime import timedelta

from django.urls import reverse
from django.utils import timezone

from antikva.projects.models import Link, Project, Role, User

LIFETIME = timedelta(days=7)


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def _issue(purpose: Link.Purpose, **details: object) -> str:
    secret = secrets.token_urlsafe(24)
    expiry = timezone.now() + LIFETIME
    Link.objects.create(digest=_digest(secret), purpose=purpose, expires_at=expiry, **details)
    return reverse("projects:link", args=[secret])


def for_owner() -> str:
    """The path that creates the owner or, if there is one, sets a new password."""
    if owner := User.objects.filter(is_owner=True).first():
        return for_password(owner)
    Link.objects.filter(purpose=Link.Purpose.OWNER).delete()
    return _issue(Link.Purpose.OWNER)


def for_password(user: User) -> str:
    Link.objects.filter(user=user).delete()
    return _issue(Link.Purpose.PASSWORD, user=user)


def invitation(project: Project, role: Role, by: User | None = None, invitee: str = "") -> str:
    return _issue(
        Link.Purpose.INVITATION, project=project, role=role, issued_by=by, invitee=invitee
    )


def find(secret: str) -> Link | None:
    valid = Link.objects.filter(expires_at__gt=timezone.now(), project__deleted_at=None)
    return valid.filter(digest=_digest(secret)).first()


def use_up(link: Link) -> bool:
    """False if another request got there first."""
    return Link.objects.filter(pk=link.pk).delete()[0] > 0
