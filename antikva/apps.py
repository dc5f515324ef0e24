import gc

from django.apps import AppConfig
from django.db.backends.signals import connection_created

from antikva import sqlite_turns


class AntikvaConfig(AppConfig):
    name = "antikva"

    def ready(self) -> None:
        connection_created.connect(sqlite_turns.install)
        # Rows come by the thousand and form no cycles. At the default threshold, collecting
        # makes pauses of a tenth of a second while the database's lock is held.
        gc.set_threshold(50_000, 20, 100)
