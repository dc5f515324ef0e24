from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.conf import settings
from django.db.models import F
from django.test import Client

from tests.building import PASSWORD

OFFICE, HOME = "192.0.2.1", "192.0.2.2"


def log_in(username, password, address):
    sent = {"username": username, "password": password}
    return Client().post("/login/", sent, REMOTE_ADDR=address).status_code


@pytest.mark.usefixtures("admin", "editor")
def test_guessing_locks_one_name_at_one_address_for_a_while():
    guesses = [log_in("anna", f"guess {n}", OFFICE) for n in range(settings.AXES_FAILURE_LIMIT)]
    assert guesses[-2:] == [200, 429]
    assert log_in("anna", PASSWORD, OFFICE) == 429
    assert log_in("bela", PASSWORD, OFFICE) == log_in("anna", PASSWORD, HOME) == 302
    assert "guess" not in str(list(AccessAttempt.objects.values()))

    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=16))
    assert log_in("anna", PASSWORD, OFFICE) == 302
