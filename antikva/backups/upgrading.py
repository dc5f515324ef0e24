"""Migrating the database, never without a backup."""

from typing import Any

from django.apps import AppConfig
from django.core.management import call_command
from django.db import DEFAULT_DB_ALIAS

from antikva.backups import schema, shelf
from antikva.backups.archive import Refused


def migrate() -> None:
    if schema.applied() - schema.known():
        raise Refused(
            "The database belongs to a newer version of Antikva. Install that version, or restore"
            " the backup from before the upgrade into an empty ANTIKVA_HOME or database."
        )
    call_command("migrate", verbosity=0, interactive=False)


def back_up_first(app_config: AppConfig, using: str, plan: list[Any], **_: object) -> None:
    """On `pre_migrate`, so that Django's own command is covered too. Each app sends that."""
    if not (plan and app_config.label == "projects" and using == DEFAULT_DB_ALIAS):
        return
    applied = schema.applied()
    if applied and any(model._base_manager.exists() for model in schema.tables(applied)):
        print(f"Before the upgrade, everything was backed up in {shelf.add(shelf.Reason.UPGRADE)}")
