"""The Celery application. Its messages only wake workers; the job table holds the work."""

import sqlite3
from contextlib import closing

from celery import Celery
from django.conf import settings

app = Celery("antikva")
app.conf.update(
    broker_url=settings.REDIS_URL or f"sqla+sqlite:///{settings.BROKER_FILE}",
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    task_ignore_result=True,
    task_publish_retry=False,
    worker_enable_remote_control=False,
    worker_hijack_root_logger=False,
    worker_prefetch_multiplier=1,
)

if not settings.REDIS_URL:
    from kombu.transport.sqlalchemy import Transport

    # The default is a whole second, and the transport refuses this as an option.
    Transport.polling_interval = 0.1


def create() -> None:
    """Make the embedded broker's tables, which fails if two processes try it at once."""
    if not settings.REDIS_URL:
        with app.connection_for_write() as connection:
            app.amqp.queues["celery"](connection).declare()


def prune() -> None:
    """The embedded broker keeps the messages that it has delivered."""
    if not settings.REDIS_URL:
        with closing(sqlite3.connect(settings.BROKER_FILE)) as database, database:
            database.execute("DELETE FROM kombu_message WHERE NOT visible")
