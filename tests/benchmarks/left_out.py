"""Models that have never seen one of the prints. Each takes as long to train as the base model.

They are kept in the folder `ANTIKVA_BENCHMARK_MODELS`, by default under `.pytest_cache`. Empty it
after a change to the engine.
"""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
DATA = ROOT.parent / "shared/data"
MODELS = Path(os.environ.get("ANTIKVA_BENCHMARK_MODELS") or ROOT / ".pytest_cache/models")
ANTIKVA = [sys.executable, "-m", "antikva"]


def trained(name, *arguments) -> Path:
    if not (MODELS / name / "model.zip").exists():
        subprocess.run([*ANTIKVA, "train", *arguments, "--out", MODELS / name], check=True)
    return MODELS / name


def left_out_model(name) -> Path:
    others = [path for path in sorted(DATA.glob("prints/train/*.tsv")) if path.stem != name]
    return trained(f"without-{name}", *others, "--modern", DATA / "modern")
