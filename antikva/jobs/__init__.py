"""The job table that makes Celery tasks survive crashes."""
