import subprocess
import sys

from normalizer.training.prepare_prints import WITNESSES


def test_undoes_the_markup_and_holds_out_by_chapter(tmp_path):
    for witness in WITNESSES:
        for kind, verse in ("b", "az vi-@lag== ==fenye [x] ."), ("n", "a világ fénye ."):
            rows = f"Mt\t1\t1\t{verse}\nJn\t1\t1\t{verse}\nJak\t1\t1\t{verse}\n"
            (tmp_path / f"{witness}_{kind}.tsv").write_text(rows, "utf-8")
    module = "normalizer.training.prepare_prints"
    subprocess.run([sys.executable, "-m", module, tmp_path, tmp_path / "out"], check=True)
    for split in "train", "dev":
        pairs = (tmp_path / "out" / split / "pesti-1536.tsv").read_text("utf-8")
        assert pairs == "az vilagfenye.\ta világ fénye.\n"
    assert not (tmp_path / "out/test").exists()
