from datetime import datetime
from typing import NamedTuple

from django import template
from django.urls import reverse

from antikva.projects.models import Project, User
from antikva.texts.models import Text
from antikva.wastebasket import contents

register = template.Library()


class Item(NamedTuple):
    name: str
    kept_until: datetime
    url: str


def _item(deleted: Text | Project, url: str) -> Item:
    assert deleted.deleted_at
    return Item(str(deleted), deleted.deleted_at + contents.KEPT_FOR, url)


@register.inclusion_tag("wastebasket/items.html")
def deleted_texts(project: Project) -> dict[str, list[Item]]:
    texts = contents.texts_of(project) if project.may_administer else []
    return {
        "items": [_item(t, reverse("wastebasket:text", args=[project.pk, t.pk])) for t in texts]
    }


@register.inclusion_tag("wastebasket/items.html")
def deleted_projects(user: User) -> dict[str, list[Item]]:
    projects = contents.projects_of(user)
    return {"items": [_item(p, reverse("wastebasket:project", args=[p.pk])) for p in projects]}
