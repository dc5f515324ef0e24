from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection, transaction

from antikva.search import shelf
from antikva.search.lexicon import Lexicon
from antikva.search.models import TextIndex
from tests.building import wait_until


@pytest.mark.server_only
def test_two_workers_store_the_same_new_index(transactional_db, proposed, project):
    text = proposed("{fwl>föl .6|fül .3} vala")
    shelf.current(project, [text])  # With the terms there, nothing else makes them take turns.

    def store_elsewhere():
        try:
            shelf.store(text, Lexicon(project.pk))
        finally:
            connection.close()

    def is_waited_for():
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM pg_locks WHERE NOT granted")
            return cursor.fetchone()

    with ThreadPoolExecutor() as pool, transaction.atomic():
        shelf.store(text, Lexicon(project.pk))
        other = pool.submit(store_elsewhere)
        wait_until(is_waited_for, 20)
    other.result()
    assert TextIndex.objects.get().revision == text.revision
