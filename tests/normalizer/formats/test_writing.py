import io
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import docx
import openpyxl

from normalizer.formats import files
from normalizer.formats.document import Decision, Details, Document, State
from tests.normalizer.formats.samples import proposals

DOCUMENT = replace(
    Document.from_text("[3r]\nVeſdel az ſe-\ntét vr, vr. Es |\n\no\u0308k = 12. nap"),
    decisions=[
        Decision(1, 2, "Vesd el", State.CONFIRMED, 0, "Kis Anna"),
        Decision(7, 8, "", State.OVERRIDDEN, 0, "Kis Anna"),
        Decision(12, 13, "=1+1", State.OVERRIDDEN, 0, "Kis Anna"),
    ],
    details=Details("Próba", year=1565, more={"RMNy": "88a"}),
    ids=range(100, 200),
)


def written(format):
    return files.write(format, DOCUMENT, proposals(DOCUMENT, joins={3}))


def test_paragraphs():
    assert (
        written("paragraphs").decode()
        == "[3r] Vesd el AZ SETÉT VR,. ES |\n\nO\u0308K =1+1 12. NAP\n"
    )


def test_conllu_passes_the_validator(tmp_path):
    conllu = written("conllu")
    (tmp_path / "a.conllu").write_bytes(conllu)
    validator = Path(sys.executable).with_name("udvalidate")
    subprocess.run([validator, "--lang", "ud", "--level", "1", tmp_path / "a.conllu"], check=True)
    lines = conllu.decode().splitlines()
    texts = [line[9:] for line in lines if line.startswith("# text")]
    assert texts == ["Vesd el AZ SETÉT VR, .", "ES |", "ÖK =1+1 12. NAP"]
    misc = {cells[1]: cells[9] for line in lines if len(cells := line.split("\t")) == 10}
    assert misc["el"] == r"Orig=Veſdel|TokenId=101|State=confirmed|Editor=Kis\sAnna"
    assert misc["SETÉT"] == r"Orig=ſe-\stét|TokenId=103,104|State=proposed|Prob=0.75"
    assert "# meta::RMNy = 88a" in lines


def test_emtsv():
    lines = written("emtsv").decode().split("\n")
    assert lines[:2] == [
        "form\twsafter\toriginal\ttoken_id\tstate",
        'Vesd\t" "\tVeſdel\t101\tconfirmed',
    ]
    assert lines[7:9] == ['.\t"\\n"\t.\t108\t_', ""]


def test_a_formula_stays_text_in_both_tables():
    workbook = openpyxl.load_workbook(io.BytesIO(written("xlsx")))
    assert dict(workbook["Details"].values) == {"title": "Próba", "year": "1565", "RMNy": "88a"}
    rows = list(workbook.active)
    assert [cell.value for cell in rows[3][:7]] == ["3r", 1, "az", "AZ", "proposed", 0.75, None]
    assert [(c.value, c.data_type) for c in rows[12][2:4]] == [("=", "s"), ("=1+1", "s")]
    assert "\t'=\t'=1+1\toverridden\t\tKis Anna\t" in written("tsv").decode()


def test_docx_sets_the_layers_side_by_side_and_marks_the_machines_forms():
    opened = docx.Document(io.BytesIO(written("docx")))
    assert [paragraph.text for paragraph in opened.paragraphs[:2]] == ["Próba", "1565 · 88a"]
    cells = opened.tables[0].rows[2].cells
    assert [cell.text for cell in cells] == ["1", "Veſdel az ſe-", "Vesd el AZ SETÉT"]
    runs = cells[2].paragraphs[0].runs
    assert [run.text for run in runs if run.style and run.style.name == "Unchecked"] == ["AZ SETÉT"]


def test_plain_text_loads_no_library_of_another_format():
    script = """import sys; from normalizer.formats import files; import antikva.engine_commands
files.write("text", files.read(b"az"), [])
print({"lxml", "PIL", "python_calamine"} & set(sys.modules))"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"
