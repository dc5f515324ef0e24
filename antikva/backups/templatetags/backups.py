from django import template

from antikva.backups import schedule, shelf
from antikva.projects.models import User

register = template.Library()


@register.inclusion_tag("backups/last.html")
def last_backup(user: User) -> dict[str, object]:
    latest = next(iter(shelf.backups()), None)
    return {"backup": latest, "failed": schedule.failed.is_set(), "is_owner": user.is_owner}
