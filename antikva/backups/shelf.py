"""The folder of backups. A file's name says when and why it was made."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from antikva import home
from antikva.backups import archive

# The latest daily backup is kept from each of this many days, weeks and months that have one.
KEPT = {"%Y-%m-%d": 7, "%G-%V": 4, "%Y-%m": 12}
KEPT_BEFORE_UPGRADES = 3
OVERDUE = timedelta(days=2)
_STAMP = "%Y%m%dT%H%M%SZ"


class Reason(models.TextChoices):
    DAILY = "daily", _("Daily")
    UPGRADE = "before-upgrade", _("Before an upgrade")
    RESTORE = "before-restore", _("Before a restore")
    ASKED = "manual", _("On request")


_NAME = re.compile(rf"antikva-(\d{{8}}T\d{{6}}Z)-({'|'.join(Reason.values)})\.zip")


class Backup(NamedTuple):
    made_at: datetime
    reason: Reason
    path: Path

    @property
    def is_overdue(self) -> bool:
        return self.made_at < timezone.now() - OVERDUE


def backups() -> list[Backup]:
    """The latest first. Other files in the folder are left alone."""
    found = [
        Backup(datetime.strptime(match[1], _STAMP).replace(tzinfo=UTC), Reason(match[2]), path)
        for path in home.backups().glob("*.zip")
        if (match := _NAME.fullmatch(path.name))
    ]
    return sorted(found, reverse=True)


def add(reason: Reason) -> Path:
    home.backups().mkdir(mode=0o700, parents=True, exist_ok=True)
    moment = timezone.now()
    while (path := home.backups() / f"antikva-{moment:{_STAMP}}-{reason.value}.zip").exists():
        moment += timedelta(seconds=1)
    archive.write(path)
    return path


def lacks_today() -> bool:
    daily = (backup.made_at for backup in backups() if backup.reason == Reason.DAILY)
    return timezone.localdate() not in map(timezone.localdate, daily)


def thin() -> None:
    for backup in surplus(backups()):
        backup.path.unlink(missing_ok=True)
    # What a backup that was killed left behind.
    for partial in home.backups().glob(".antikva-*.partial"):
        if partial.stat().st_mtime < (timezone.now() - timedelta(hours=1)).timestamp():
            partial.unlink()


def surplus(latest_first: Sequence[Backup]) -> list[Backup]:
    """Backups that someone asked for, and those that hold replaced work, are never surplus."""
    daily = [backup for backup in latest_first if backup.reason == Reason.DAILY]
    kept: set[Backup] = set()
    for period, count in KEPT.items():
        latest: dict[str, Backup] = {}
        for backup in daily:
            latest.setdefault(timezone.localtime(backup.made_at).strftime(period), backup)
        kept.update(list(latest.values())[:count])
    upgrades = [backup for backup in latest_first if backup.reason == Reason.UPGRADE]
    return [backup for backup in daily if backup not in kept] + upgrades[KEPT_BEFORE_UPGRADES:]
