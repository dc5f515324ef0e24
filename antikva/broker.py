"""The Celery application. Its messages only wake workers; the job table holds the work."""

import sqlite3
from contextlib import closing

from celery import Celery
from django.conf import settings

PATIENCE_SECONDS = 5

app = Celery("antikva")
app.conf.update(
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    broker_channel_error_retry=True,
    task_ignore_result=True,
    task_publish_retry=False,
    worker_enable_remote_control=False,
    worker_hijack_root_logger=False,
    worker_prefetch_multiplier=1,
    worker_cancel_long_running_tasks_on_connection_loss=False,
)

if settings.REDIS_URL:
    app.conf["broker_url"] = settings.REDIS_URL
    app.conf.broker_transport_options = {
        # A worker that fails to acknowledge a message to Redis would never take another.
        "ack_emulation": False,
        "socket_timeout": PATIENCE_SECONDS,
        "socket_connect_timeout": PATIENCE_SECONDS,
    }
else:
    from kombu.transport.sqlalchemy import Transport

    app.conf["broker_url"] = f"sqla+sqlite:///{settings.BROKER_FILE}"
    # The default is a whole second, and the transport refuses this as an option.
    Transport.polling_interval = 0.1


def create() -> None:
    """Make the embedded broker's tables, which fails if two processes try it at once."""
    if settings.REDIS_URL:
        return
    if not is_reachable():
        settings.BROKER_FILE.unlink(missing_ok=True)  # It holds nothing that is worth mending.
    with app.connection_for_write() as connection:
        app.amqp.queues["celery"](connection).declare()


def is_reachable() -> bool:
    try:
        if settings.REDIS_URL:
            with app.connection_for_write() as connection:
                connection.ensure_connection(max_retries=0)
        else:
            _execute("SELECT count(*) FROM kombu_message")
    except Exception:
        return False
    return True


def prune() -> None:
    """The embedded broker keeps the messages that it has delivered."""
    if not settings.REDIS_URL:
        _execute("DELETE FROM kombu_message WHERE NOT visible")


def _execute(statement: str) -> None:
    with closing(sqlite3.connect(settings.BROKER_FILE)) as database, database:
        database.execute(statement)
