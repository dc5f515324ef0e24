"""Changing who is in a project. A person's work stays, under their name."""

from django.db import transaction

from antikva.projects.models import Membership, Project, Role


class LastAdmin(Exception):
    """The change would leave the project with no admin."""


def change(membership: Membership, role: Role | None) -> None:
    """Give the member another role or, with None, remove them."""
    with transaction.atomic():
        # Without the lock, two admins could remove each other at the same moment.
        project = Project.objects.select_for_update(no_key=True).get(pk=membership.project_id)
        if role != Role.ADMIN:
            if not project.memberships.filter(role=Role.ADMIN).exclude(pk=membership.pk).exists():
                raise LastAdmin
            # Or a link kept in a drawer would let them back in.
            project.links.filter(issued_by=membership.user_id).delete()
        member = project.memberships.filter(pk=membership.pk)
        if role is None:
            member.delete()
        else:
            member.update(role=role)
