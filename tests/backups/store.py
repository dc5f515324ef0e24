"""`python -m tests.backups.store VERSION` makes the files that every later version must open."""

import gzip
import os
import sys
from pathlib import Path

import django


def store(folder):
    from django.db import connection

    from antikva.backups import archive, upgrading
    from antikva.exchange import exports
    from tests.backups.installation import fill

    upgrading.migrate()
    folder.mkdir(parents=True)
    (folder / "reading.txt").write_bytes(exports.write(fill(), "text"))
    archive.write(folder / "archive.zip")
    connection.cursor().execute("VACUUM")
    connection.close()
    database = Path(connection.settings_dict["NAME"]).read_bytes()
    (folder / "antikva.sqlite3.gz").write_bytes(gzip.compress(database))


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    store(Path(__file__).with_name("stored") / sys.argv[1])
