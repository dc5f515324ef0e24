"""The wheel, unpacked far from the checkout, has all that it needs."""

import configparser
import os
import shutil
import subprocess
import sys
import zipfile
from urllib.request import Request, urlopen

import pytest

from tests.building import wait_until
from tests.servers import ROOT, free_port


def lend_compiled_kernels(installed):
    """Spares a minute of compiling. numba trusts a cache whose source has the same time stamp."""
    for source in installed.glob("normalizer/**/*.py"):
        original = ROOT / source.relative_to(installed)
        shutil.copystat(original, source)
        for compiled in original.parent.glob(f"__pycache__/{original.stem}.*.nb?"):
            (source.parent / "__pycache__").mkdir(exist_ok=True)
            shutil.copy(compiled, source.parent / "__pycache__")


@pytest.mark.embedded_only
def test_the_wheel_serves_and_normalizes(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True)
    installed = tmp_path / "site-packages"
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(installed)
    lend_compiled_kernels(installed)
    scripts = configparser.ConfigParser()
    scripts.read(next(installed.glob("*.dist-info/entry_points.txt")))
    module, function = scripts["console_scripts"]["antikva"].split(":")
    antikva = [sys.executable, "-c", f"import sys, {module}; sys.exit({module}.{function}())"]
    variables = {"PYTHONPATH": str(installed), "ANTIKVA_HOME": str(tmp_path / "home")}
    there = {"cwd": tmp_path, "env": os.environ | variables}

    normalized = subprocess.check_output(
        [*antikva, "normalize", "-"], input=b"Vylag uilaga", **there
    )
    assert normalized.decode().strip() == "Világ világa"

    port, log = str(free_port()), tmp_path / "serve.log"
    serve = [*antikva, "serve", "--port", port, "--no-browser"]
    with log.open("wb") as output, subprocess.Popen(serve, stdout=output, **there) as server:
        try:
            wait_until(lambda: "/link/" in log.read_text("utf-8"))
            link = log.read_text("utf-8").split()[-1]
            page = urlopen(Request(link, headers={"Accept-Language": "hu"})).read().decode()
            assert "Üdvözli az Antikva" in page
            assert (
                urlopen(f"http://127.0.0.1:{port}/static/fonts/junicode.woff2").read(4) == b"wOF2"
            )
            wait_until(
                lambda: b'"worker": true' in urlopen(f"http://127.0.0.1:{port}/healthz").read()
            )
        finally:
            server.terminate()
