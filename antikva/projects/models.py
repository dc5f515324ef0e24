from typing import Self

from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class User(AbstractUser):
    name = models.CharField(_("Full name"), max_length=150, blank=True)
    is_owner = models.BooleanField(default=False)
    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]

    def __str__(self) -> str:
        return self.name or self.username


class Role(models.IntegerChoices):
    """Each role may do all that the ones before it may."""

    READER = 1, _("Reader")
    EDITOR = 2, _("Editor")
    REVIEWER = 3, _("Reviewer")
    ADMIN = 4, _("Admin")


class ProjectQuerySet(models.QuerySet["Project"]):
    def of(self, user: User) -> Self:
        return self.filter(deleted_at=None, memberships__user=user)


class Project(models.Model):
    name = models.CharField(_("Name"), max_length=200)
    guidelines = models.TextField(_("Guidelines"), blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    deleted_at = models.DateTimeField(null=True)

    objects = ProjectQuerySet.as_manager()

    # The role of whoever asked for the project, set by the access helpers.
    role: Role

    def __str__(self) -> str:
        return self.name

    @property
    def may_edit(self) -> bool:
        return self.role >= Role.EDITOR

    @property
    def may_review(self) -> bool:
        return self.role >= Role.REVIEWER

    @property
    def may_administer(self) -> bool:
        return self.role >= Role.ADMIN


class Membership(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    role = models.PositiveSmallIntegerField(choices=Role)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "user"], name="one_role")]


class Link(models.Model):
    """A link that works once. Only the hash of its secret is stored."""

    class Purpose(models.TextChoices):
        OWNER = "owner"
        PASSWORD = "password"
        INVITATION = "invitation"

    digest = models.CharField(max_length=64, unique=True)
    purpose = models.CharField(max_length=20, choices=Purpose)
    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    project = models.ForeignKey(Project, models.CASCADE, null=True, related_name="links")
    role = models.PositiveSmallIntegerField(choices=Role, null=True)
    invitee = models.CharField(max_length=150, blank=True)
    issued_by = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    expires_at = models.DateTimeField()
