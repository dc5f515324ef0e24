"""Which tables a database has. That follows from its migrations, not from today's models."""

from collections.abc import Collection, Iterable

from django.apps import apps
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

Migration = tuple[str, str]

# Signs of life say nothing about another day or another computer.
_TRANSIENT = {"jobs.worker", "jobs.pulse", "search.restore"}


def _is_ours(label: str) -> bool:
    return label in apps.app_configs and apps.app_configs[label].name.startswith("antikva.")


def known() -> set[Migration]:
    """The migrations of this version of Antikva."""
    return {node for node in MigrationLoader(None).graph.nodes if _is_ours(node[0])}


def applied(using: str = DEFAULT_DB_ALIAS) -> set[Migration]:
    """Those that a database has had, a newer version's included."""
    borrowed = {label for label in apps.app_configs if not _is_ours(label)}
    recorded = MigrationRecorder(connections[using]).applied_migrations()
    return {node for node in recorded if node[0] not in borrowed}


def leaves(migrations: Collection[Migration]) -> list[Migration]:
    return list(dict(sorted(migrations)).items())


def tables(migrations: Iterable[Migration]) -> list[type[Model]]:
    """The models as they were after those migrations. Logins and lock-outs are not among them."""
    state = MigrationLoader(None).project_state(sorted(migrations))
    found = [
        model
        for model in state.apps.get_models(include_auto_created=True)
        if _is_ours(model._meta.app_label) and model._meta.label_lower not in _TRANSIENT
    ]
    return sorted(found, key=lambda model: model._meta.label_lower)
