from django.utils import timezone

from antikva.projects.models import Project
from antikva.texts.models import Text
from tests.access.walk import Visit, Who
from tests.building import proposed_text


def visits(world):
    text = proposed_text(world.project, "törölt")
    Text.objects.filter(pk=text.pk).update(deleted_at=timezone.now())
    project = Project.objects.create(name="Törölt", deleted_at=timezone.now())
    for member in world.project.memberships.all():
        project.memberships.create(user=member.user, role=member.role)
    return [
        Visit("wastebasket:text", Who.ADMIN, [world.project.pk, text.pk], post={}),
        Visit("wastebasket:project", Who.ADMIN, [project.pk], post={}),
    ]
