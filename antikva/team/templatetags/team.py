from django import template

from antikva.projects.models import User
from antikva.team import work

register = template.Library()


@register.inclusion_tag("team/own_work.html")
def own_work(user: User) -> dict[str, object]:
    """For the home page, whose app cannot import this one."""
    return {"tasks": work.tasks(user), "to_review": work.to_review(user)}
