"""The folder that holds everything an installation stores. Only its owner can read it."""

import os
import secrets
from pathlib import Path

from filelock import FileLock
from platformdirs import user_data_path


def _chosen(variable: str) -> Path | None:
    value = os.environ.get(variable)
    return Path(value).expanduser().resolve() if value else None


def folder() -> Path:
    return _chosen("ANTIKVA_HOME") or user_data_path("antikva", False)


def backups() -> Path:
    return _chosen("ANTIKVA_BACKUPS") or folder() / "backups"


def secret_key() -> str:
    path = folder() / "secret-key"
    return path.read_text("ascii") if path.exists() else ""


def prepare() -> None:
    folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    if folder().stat().st_mode & 0o077:
        folder().chmod(0o700)
    with FileLock(folder() / "secret-key.lock"):
        if not secret_key():
            path = folder() / "secret-key"
            path.touch(mode=0o600)
            path.write_text(secrets.token_urlsafe(50), "ascii")
