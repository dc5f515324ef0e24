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
    from antikva.texts.uploads import SAMPLE
    from normalizer.knowledge import Knowledge, Layer
    from normalizer.training.train import train
    from tests.backups.installation import fill

    upgrading.migrate()
    folder.mkdir(parents=True)
    reading = exports.write(fill(), "text")
    (folder / "reading.txt").write_bytes(reading)
    lines = SAMPLE.read_text("utf-8").splitlines(), reading.decode().splitlines()
    taught = Knowledge(text=Layer.count([[("vylag", "villog")]] * 9), preferred={"könyv": "kötet"})
    train([list(zip(*lines, strict=True))]).save(folder / "model", taught)
    archive.write(folder / "archive.zip")
    connection.cursor().execute("VACUUM")
    connection.close()
    database = Path(connection.settings_dict["NAME"]).read_bytes()
    (folder / "antikva.sqlite3.gz").write_bytes(gzip.compress(database))


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    store(Path(__file__).with_name("stored") / sys.argv[1])
