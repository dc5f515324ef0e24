from django.apps import AppConfig
from django.db.models.signals import pre_migrate


class BackupsConfig(AppConfig):
    name = "antikva.backups"

    def ready(self) -> None:
        from antikva.backups import upgrading

        pre_migrate.connect(upgrading.back_up_first)
