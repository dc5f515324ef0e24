#!/usr/bin/env python3
"""Run Antikva from a checkout. Where its packages are missing, install them in .venv first."""

import hashlib
import os
import re
import subprocess
import sys
from importlib import metadata
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def requirements(testing: bool) -> "list[str]":
    import tomllib

    lines = (ROOT / "requirements.txt").read_text("utf-8").splitlines()
    if testing:
        project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
        lines += project["optional-dependencies"]["dev"]
    return [line for line in lines if line and not line.startswith("#")]


def installed(requirement: str) -> bool:
    return any(metadata.distributions(name=re.split(r"[^\w.-]", requirement)[0]))


def install(wanted: "list[str]") -> None:
    stamp = VENV / f"installed-{hashlib.sha256(str(wanted).encode()).hexdigest()[:16]}"
    if stamp.exists() and PYTHON.exists():
        return
    print(f"Installing Antikva's packages in {VENV}. This is done once.", file=sys.stderr)
    if subprocess.call([sys.executable, "-m", "venv", str(VENV)], stdout=sys.stderr):
        sys.exit("Python could not make a virtual environment. On Debian, install python3-venv.")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, *wanted], stdout=sys.stderr):
        sys.exit(
            "The packages could not be installed. Check the internet connection. If this Python"
            " is brand new, numba may not support it yet: use the version before it."
        )
    stamp.touch()


def main() -> int:
    if sys.version_info < (3, 15):
        sys.exit("Antikva needs Python 3.15 or newer, from python.org.")
    testing = sys.argv[1:2] == ["test"]
    wanted = requirements(testing)
    if Path(sys.prefix).resolve() != VENV.resolve() and not all(map(installed, wanted)):
        install(wanted)
        command = [str(PYTHON), str(ROOT / "manage.py"), *sys.argv[1:]]
        if os.name != "nt":
            os.execv(PYTHON, command)
        try:
            return subprocess.call(command)
        except KeyboardInterrupt:
            return 0
    if testing:
        import pytest

        os.chdir(ROOT)
        return pytest.main(sys.argv[2:])
    from antikva import cli

    return cli.main()


if __name__ == "__main__":
    sys.exit(main())
