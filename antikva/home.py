"""The folder that holds everything an installation stores."""

import os
import secrets
from pathlib import Path

from filelock import FileLock
from platformdirs import user_data_path


def folder() -> Path:
    chosen = os.environ.get("ANTIKVA_HOME")
    return Path(chosen).expanduser().resolve() if chosen else user_data_path("antikva", False)


def secret_key() -> str:
    path = folder() / "secret-key"
    return path.read_text("ascii") if path.exists() else ""


def prepare() -> None:
    folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    with FileLock(folder() / "secret-key.lock"):
        if not secret_key():
            path = folder() / "secret-key"
            path.touch(mode=0o600)
            path.write_text(secrets.token_urlsafe(50), "ascii")
