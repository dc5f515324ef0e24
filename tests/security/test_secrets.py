import logging
import os
import socket

import pytest
from django.conf import settings

from antikva import logs
from antikva.projects import links
from tests.servers import antikva


def test_a_failed_request_logs_neither_its_link_nor_the_key(db, client, caplog, monkeypatch):
    def fail(secret):
        raise RuntimeError(settings.SECRET_KEY)

    path = links.for_owner()
    monkeypatch.setattr(links, "find", fail)
    client.raise_request_exception = False
    assert client.get(path).status_code == 500
    [formatter] = {
        h.formatter for h in logging.root.handlers if type(h.formatter) is logs.Formatter
    }
    written = "".join(map(formatter.format, caplog.records))
    assert "/link/***/" in written and "RuntimeError: ***" in written
    assert path not in written and settings.SECRET_KEY not in written


def test_a_database_that_is_away_is_reported_without_its_password(tmp_path):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"postgres://antikva:nagytitok@127.0.0.1:{deaf.getsockname()[1]}/antikva"
        result = antikva("owner-link", ANTIKVA_HOME=tmp_path, DATABASE_URL=url)
    assert result.stderr.startswith("Cannot use the database")
    assert "nagytitok" not in result.stdout + result.stderr


@pytest.mark.skipif(os.name == "nt", reason="Windows has no file modes")
@pytest.mark.parametrize("exists", [False, True])
def test_the_data_folder_is_its_owners_alone(tmp_path, exists):
    home = tmp_path / "home"
    if exists:
        home.mkdir(mode=0o755)
    antikva("version", ANTIKVA_HOME=home, DATABASE_URL="")
    assert [path.stat().st_mode & 0o077 for path in (home, home / "secret-key")] == [0, 0]
