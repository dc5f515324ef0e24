"""Word files, recognized pages, CorA-XML and tables."""

import io

import openpyxl
import pytest

from normalizer.errors import InputError
from normalizer.formats import files, pairs, sheets
from tests.normalizer.formats.samples import decided, docx, image, page, zipped


def run(text):
    return f"<w:r><w:t>{text}</w:t></w:r>"


def test_word_runs_changes_notes_and_page_breaks():
    body = f"""<w:p>{run("Vy")}<w:proofErr/>{run("lag ")}<w:ins>{run("uilaga")}</w:ins>
    <w:del><w:r><w:delText>rossz</w:delText></w:r></w:del><w:moveFrom>{run("el")}</w:moveFrom>
    <w:r><w:footnoteReference w:id="1"/><w:commentReference w:id="2"/><w:instrText>X</w:instrText>
    <w:drawing><w:p>{run("doboz")}</w:p></w:drawing></w:r></w:p>
    <w:p><w:pPr><w:rPr><w:del/></w:rPr></w:pPr>{run("meg")}</w:p>
    <w:p>{run("vagyon ſe-")}<w:r><w:br w:type="page"/></w:r>{run("tét")}</w:p>
    <w:p><w:pPr><w:pageBreakBefore/></w:pPr>{run("Es")}</w:p>"""
    assert files.read(docx(body)).text == "[1]\nVylag uilaga\nmegvagyon ſe-\n[2]\ntét\n[3]\nEs\n"


def test_a_dropped_capital_is_part_of_its_word_and_hidden_text_is_left_out():
    body = f"""<w:p><w:pPr><w:framePr w:dropCap="drop"/></w:pPr>{run("K")}</w:p>
    <w:p>{run("ezdet")}<w:r><w:rPr><w:vanish/></w:rPr><w:t>sic</w:t></w:r></w:p>"""
    assert files.read(docx(body)).text == "Kezdet\n"


def test_the_transcribers_page_marks_come_before_words_pages():
    body = f'<w:p>{run("[3r] az")}<w:r><w:br w:type="page"/></w:r>{run("vr")}</w:p>'
    assert files.read(docx(body)).text == "[3r] az\nvr\n"


def test_an_export_is_read_in_order_with_its_furniture_apart():
    first = page(
        "p9.png",
        ("paragraph", "az ſe-"),
        ("catch-word", "tét"),
        ("header", "MATE"),
        ("drop-capital", "K"),
        ("paragraph", "Ezdetben"),
        order=[2, 3, 4, 0, 1],
    )
    second = page("p10.png", ("header", "IRASA"), ("paragraph", "tét"), ("signature-mark", "A ij"))
    members = {"x/page/p10.xml": second, "x/page/p9.xml": first, "x/p9.png": image()}
    members |= {"x/metadata.xml": "<trpDocMetadata><title>Máté</title></trpDocMetadata>"}
    members |= {"__MACOSX/._p9.xml": "\0", "x/t.txt": "az"}
    document = files.read(zipped(members))
    assert document.text == "[9]\nKEzdetben\n\naz ſe-\n[10]\ntét"
    assert [aside.text for aside in document.asides] == ["MATE", "tét", "IRASA", "A ij"]
    assert document.details.title == "Máté"
    assert document.pages[1] == (4, "10", "p10.png", {6: (0.1, 0.2, 0.8, 0.08)})


def test_furniture_is_found_on_pages_that_do_not_mark_it():
    pages = [
        ["S. MATE 1", "Es monda az", "vi-", "A ij lag"],
        ["lag Vra:", "ki", "A"],
        ["3", "S. MATE", "vala ott", "B.3."],
    ]
    document = files.read(zipped({f"{n}.xml": page("", ("", *x)) for n, x in enumerate(pages, 1)}))
    assert [aside.text for aside in document.asides] == [
        *("S. MATE 1", "A ij lag", "3", "S. MATE", "B.3.")
    ]
    assert document.text == "[1]\nEs monda az\nvi-\n[2]\nlag Vra:\nki\nA\n[3]\nvala ott"


def test_mets_orders_the_pages():
    mets = """<mets xmlns:x="urn:x"><file ID="a"><FLocat x:href="a.xml"/></file>
    <file ID="b"><FLocat x:href="b.xml"/></file>
    <div ORDER="2"><fptr FILEID="a"/></div><div ORDER="1"><fptr FILEID="b"/></div></mets>"""
    members = {"a.xml": page("a.png", ("", "vr")), "b.xml": page("b.png", ("", "az"))}
    assert files.read(zipped(members | {"METS.xml": mets})).text == "[1]\naz\n[2]\nvr"


def test_alto_strings_hyphens_and_margins():
    alto = """<alto><Layout><Page WIDTH="10" HEIGHT="10"><TopMargin><TextBlock><TextLine>
    <String CONTENT="MATE"/></TextLine></TextBlock></TopMargin><PrintSpace><TextBlock>
    <TextLine><String CONTENT="az"/><SP/><String CONTENT="ſe"/><HYP CONTENT="¬"/></TextLine>
    <TextLine><String CONTENT="tét"/></TextLine></TextBlock></PrintSpace></Page></Layout></alto>"""
    assert files.read(alto.encode()).text == "[1]\naz ſe¬\ntét"


def test_the_public_samples(shared):
    def read(name):
        return files.read((shared / "data/formats" / name).read_bytes())

    cora = read("cora/cora-importtest.xml")
    assert [form for _, form in decided(cora)] == ["sollst du", "gegessen", "Anselm"]
    german = read("page/aepinus_bekentnis_1548_0007.xml")
    assert [aside.kind for aside in german.asides] == ["catch"]
    assert "\nERbaren" in german.text
    french = read("alto/f11.xml")
    assert ([aside.kind for aside in french.asides], len(french.pages[0].boxes)) == (["sig"], 19)


PAIRS = [
    ("az", "az"),
    ('"', '"'),
    ("vr", "Úr"),
    (",", ","),
    ('"', '"'),
    ("meg vagyon", "megvagyon"),
]
RAW = "".join(f"{original}\t{form}\n" for original, form in PAIRS)
QUOTED = RAW.replace('"', '""""')


@pytest.mark.parametrize(
    "table",
    [
        RAW,
        QUOTED,
        RAW.replace("\t", ";"),
        QUOTED.replace(",", '","').replace("\t", ","),
        "sep=;\r\n" + QUOTED.replace("\t", ";").replace("\n", "\r\n"),
        "Eredeti alak\tNormalizált\n" + RAW,
        "Heltai szavai\n\nOriginal;Normalized;\n;;\n" + QUOTED.replace("\t", ";") + ";;\n",
        "Forrás\tHeltai\nKészítette\tAnna\n\nRégi alak\tÚj alak\n" + RAW,
        "Heltai 1565\tJános\nszóalak\tnormalizált szóalak\n" + RAW,
        "Szólista\nKészítette: Kis Anna\n2024. május\n\n" + RAW,
        "".join(f"Jn 1,{n}\t{line}\tTAG\n" for n, line in enumerate(RAW.splitlines(), 1)),
        "Heltai szavai\t\n\t\n" + RAW.replace("\n", "\n\n"),
        "".join(f"{n}\t{line}\n" for n, line in enumerate(RAW.splitlines(), 1)),
        "id\tnorm\torig\n" + "".join(f"x\t{form}\t{original}\n" for original, form in PAIRS),
    ],
)
def test_tables_as_they_are_saved(table):
    document = files.read(table.encode("utf-8-sig"), "szavak.csv")
    assert (document.text, decided(document)) == ('az " vr, " meg vagyon', PAIRS)


def test_a_workbook_with_a_title_and_numbers():
    workbook, saved = openpyxl.Workbook(), io.BytesIO()
    for row in [["Heltai"], [], ["oldal", "eredeti", "mai"], [3, "vr", "Úr"], [4, 12], [4, "es"]]:
        workbook.active.append(row)
    workbook.save(saved)
    document = files.read(saved.getvalue())
    assert (document.text, decided(document)) == ("[3]\nvr\n[4]\n12 es", [("vr", "Úr")])


def test_words_that_a_spreadsheet_took_for_truth_values():
    workbook, saved = openpyxl.Workbook(), io.BytesIO()
    workbook.active.append(["igaz", True])
    workbook.save(saved)
    assert decided(files.read(saved.getvalue())) == [("igaz", "igaz")]


def test_a_blank_form_is_a_join_where_the_form_above_holds_its_word():
    table = "az regi\ta régi\nmeg\tmegvagyon\nvagyon\t\nott\t\nes\tés\n"
    assert decided(files.read(table.encode(), "a.tsv")) == [
        *(("az", "a"), ("regi", "régi"), ("meg vagyon", "megvagyon"), ("es", "és"))
    ]


def test_one_column_of_originals_and_rows_of_passages():
    assert files.read(b'regi\n"\n,\nvr\n"\n', "a.csv").text == 'regi ", vr "'
    document = files.read(b"az vr, meg vagyon\taz \xc3\x9ar megvagyon\nEs ez\t\n", "a.tsv")
    assert document.text == "az vr, meg vagyon\nEs ez"
    assert decided(document) == [("az", "az"), ("vr", "Úr"), ("meg vagyon", "megvagyon")]


def test_pairs_may_have_a_header_or_come_from_a_spreadsheet():
    rows = [["Heltai szavai"], [], ["id", "Eredeti", "Mai"], [1, "vr, vr", "ur"]]
    for data in sheets.write_xlsx(rows), sheets.write_csv(rows, ";"):
        assert pairs.read(data) == [("vr, vr", "ur")]
    with pytest.raises(InputError, match="Line 1 should have two columns"):
        pairs.read(b"monda, hogy")
    assert pairs.read(b"\noriginal\tnormalized\nvr\tur\n") == [("vr", "ur")]


def test_plain_text_may_start_with_an_angle_bracket():
    assert files.read(b"<Es> monda\taz vr", "a.txt").text == "<Es> monda\taz vr"
