import io
import tracemalloc

import openpyxl
import pytest
from PIL import Image

from normalizer.errors import InputError
from normalizer.formats import archives, files, images, sheets
from tests.normalizer.formats.samples import docx, image, page, tei, zipped

LAUGHS = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))
BAD = [
    ("pdf", b"%PDF-1.7\n\xe2\xe3", "a.pdf"),
    ("old_office", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0\0", "a.doc"),
    ("other_office", b"{\\rtf1 az}", "a.rtf"),
    ("image_alone", image(), "a.png"),
    ("image_alone", zipped({"a.png": image()}), "a.zip"),
    ("empty", "\ufeff \u200b\n".encode(), "a.txt"),
    ("text_damaged", "az vr\nörök világ".encode()[:-2], "a.txt"),
    ("empty", tei("<p><pb/><note>az</note></p>"), "a.xml"),
    ("empty", docx("<w:p/>"), "a.docx"),
    ("empty", b";;\n;;\n", "a.csv"),
    ("xml_damaged", tei("<p>az</p>")[:-20], "a.xml"),
    ("xml_damaged", zipped({"1.xml": page("", ("", "az")), "2.xml": page("")[:-9]}), "a.zip"),
    ("xml_unknown", b"<?xml version='1.0'?><book>az</book>", "a.txt"),
    ("xml_deep", tei("<hi>" * 300 + "az" + "</hi>" * 300), "a.xml"),
    ("xml_entity", f'<!DOCTYPE TEI [<!ENTITY e0 "ha">{LAUGHS}]>'.encode() + tei("&e12;"), ""),
    ("zip_damaged", docx("<w:p/>")[:-30], "a.docx"),
    ("zip_damaged", b"az vr", "a.docx"),
    ("zip_damaged", zipped({"[Content_Types].xml": "", "xl/workbook.xml": "<"}), "a.xlsx"),
    ("zip_content", zipped({"a.txt": "az", "b.txt": "vr"}), "a.zip"),
    ("zip_content", zipped({"a.txt": zipped({"b.txt": "az"})}), "a.zip"),
    ("zip_several", zipped({"a/mets.xml": "<mets/>", "b/mets.xml": "<mets/>"}), "a.zip"),
    ("table_columns", b"Jn 1,1\taz\tDET\n", "a.tsv"),
    ("table_original", b"az\taz\n\tvr\n", "a.tsv"),
    ("table_state", b"original,normalized,state\naz,az,maybe\n", "a.csv"),
]


def code_of(action, *arguments):
    with pytest.raises(InputError) as raised:
        action(*arguments)
    return raised.value.code


@pytest.mark.parametrize(("code", "data", "name"), BAD, ids=[code for code, *_ in BAD])
def test_the_cause_is_named(code, data, name):
    assert code_of(files.read, data, name) == code


def test_a_fault_in_an_archive_names_the_file():
    with pytest.raises(InputError, match=r"^page/2\.xml: The XML is damaged"):
        files.read(zipped({"page/2.xml": page("")[:-9]}))


def test_only_the_files_own_entities_are_read(tmp_path):
    (tmp_path / "other.txt").write_text("titok")
    doctype = f'<!DOCTYPE TEI [<!ENTITY s "ſ"><!ENTITY x SYSTEM "{tmp_path.as_uri()}/other.txt">]>'
    assert files.read(doctype.encode() + tei("<p>e&s;</p>")).text == "eſ"
    assert code_of(files.read, doctype.encode() + tei("<p>&x;</p>")) == "xml_entity"


def test_an_archive_writes_nothing(tmp_path, monkeypatch):
    (inside := tmp_path / "inside").mkdir()
    monkeypatch.chdir(inside)
    assert files.read(zipped({"../a.xml": page("", ("", "az"))})).text == "[1]\naz"
    assert list(tmp_path.rglob("*")) == [inside]


def test_an_archive_that_unpacks_too_large_is_refused_in_little_memory(monkeypatch):
    monkeypatch.setattr(archives, "MAX_MEMBER_MEGABYTES", 10)
    bomb = docx(" " * 20 * 2**20)
    files.read(docx("<w:p><w:t>az</w:t></w:p>"))
    tracemalloc.start()
    assert code_of(files.read, bomb) == "zip_large"
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2**20


def test_a_stray_cell_in_the_far_corner_is_refused():
    workbook, saved = openpyxl.Workbook(), io.BytesIO()
    workbook.active["A1"] = workbook.active["XFD100000"] = "az"
    workbook.save(saved)
    assert code_of(sheets.read_rows, saved.getvalue()) == "table_large"


def test_images(monkeypatch):
    for format, mode in [("TIFF", "1"), ("TIFF", "I;16"), ("PNG", "RGBA"), ("JPEG", "CMYK")]:
        shown = Image.open(io.BytesIO(images.for_browser(image(format, mode=mode), "a")))
        assert (shown.format, shown.size) == ("JPEG", (60, 80))
    assert code_of(images.for_browser, image(size=(900, 900))[:-200], "a") == "image_damaged"
    assert code_of(images.for_browser, b"<svg/>", "a") == "image_damaged"
    monkeypatch.setattr(images, "MAX_MEGAPIXELS", 1)
    assert code_of(images.for_browser, image(size=(2000, 501)), "a") == "image_large"
