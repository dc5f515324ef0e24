from dataclasses import replace

import pytest
from lxml import etree

from normalizer.formats import files
from normalizer.formats.document import Decision, Details, Mark, State
from tests.normalizer.formats.samples import decided, proposals, tei


@pytest.mark.parametrize(
    ("body", "text"),
    [
        ("<p>az\n   vr <lb/>\n iſten</p><p>Es</p>", "az vr\niſten\n\nEs"),
        ('<p>vi\n <lb break="no"/> lag ſe-<lb break="no"/>tét</p>', "vi\u00ad\nlag ſe-\ntét"),
        ('<p>ſe-<fw>tét</fw><pb n="A ij r" break="no"/>tét</p>', "ſe- [A ij r] tét"),
        ("<head>I.</head><lg><l>az</l><l>vr</l></lg>", "I.\n\naz\nvr"),
        ("<sp><speaker>Pál</speaker><p>Es</p></sp>", "Pál\nEs"),
        ('<p><hi rend="initial">V</hi>y<unclear>la</unclear>g<!-- x -->a</p>', "Vylaga"),
        ("<p><choice> <corr>vala</corr> <sic>vaal</sic> </choice>k</p>", "vaalk"),
        ("<p><choice><abbr>nē</abbr><expan>nem</expan></choice></p>", "nē"),
        ("<p>az<note>Lásd <hi>ott</hi>.</note> <del>a</del><add>vr</add></p>", "az vr"),
        ("<p><app><rdg>vr</rdg><lem>Vr</lem></app></p>", "Vr"),
        ('<p><w>az</w><w>vr</w>\n<pc join="left">.</pc></p>', "az vr."),
        ("<p>\n<w>az</w>\n<pc>,</pc>\n<w>vr</w> <pc>!</pc></p>", "az, vr !"),
        ('<p>vi<fw>lag</fw><pb n="2"/><fw>MATE</fw> <lb break="no"/>lag</p>', "vi\u00ad [2]\nlag"),
        ('<p><w part="I">vi</w> <lb/><w part="F">lag</w></p>', "vi\u00ad\nlag"),
    ],
)
def test_the_running_text_is_what_tei_means(body, text):
    assert files.read(tei(body)).text == text


def test_notes_and_forme_work_are_kept_apart():
    document = files.read(tei('<p>az<note>Lásd.</note> vr<fw type="catch">Es</fw></p>'))
    assert document.asides == [(1, "note", "Lásd."), (2, "catch", "Es")]


def test_the_header_gives_the_print_and_not_a_later_edition():
    source = """<bibl><publisher>Akadémiai</publisher><date>1990</date></bibl>
    <bibl><pubPlace>Kolozsvár</pubPlace><publisher>Heltai</publisher><date when="1565"/></bibl>"""
    details = files.read(tei("<p>az</p>", "<author>Pál</author>", source)).details
    assert details == Details("Próba", "Pál", "Heltai", "Kolozsvár", 1565)


def test_peoples_forms_are_decisions_and_machines_are_not():
    header = """<respStmt xml:id="t"><resp>automatic spelling</resp><name>Tool</name></respStmt>
    <respStmt xml:id="a"><resp>spelling</resp><persName>Anna</persName></respStmt>"""
    body = """<p><choice><orig>meg vagyon</orig><reg resp="#a">megvagyon</reg></choice>
    <w norm="úr">vr</w> <w norm="és" resp="#t">es</w>
    vi<choice><orig>ll</orig><reg>l</reg></choice>ág
    <choice resp="#t"><orig>fwl</orig><reg>föl</reg></choice> <foreign>ab ouo</foreign>
    <choice><orig>az iſten ighéye</orig><reg>az Isten igéje</reg></choice></p>"""
    document = files.read(tei(body, header))
    assert decided(document) == [
        ("meg vagyon", "megvagyon"),
        ("vr", "úr"),
        ("villág", "világ"),
        ("ab", "ab"),
        ("ouo", "ouo"),
        ("az", "az"),
        ("iſten", "Isten"),
        ("ighéye", "igéje"),
    ]
    assert (document.decisions[0].editor, document.decisions[3].marks) == ("Anna", Mark.FOREIGN)


@pytest.mark.parametrize(
    ("body", "forms"),
    [
        ('<w norm="megvagyon">meg</w> <w norm="">vagyon</w>', [("meg vagyon", "megvagyon")]),
        ('<w norm="az">az</w> <w norm="">vr</w>', [("az", "az")]),
        ("<choice><orig>vr</orig><reg>úr<note>?</note></reg></choice>", [("vr", "úr")]),
        ('<choice><orig>vr</orig><reg source="#tool">úr</reg></choice>', []),
        ('<w norm="úr" resp="#b">vr</w>', [("vr", "úr")]),
        ('<q xml:lang="la">ave</q> <foreign xml:lang="hu">vr</foreign>', [("ave", "ave")]),
    ],
)
def test_forms_as_other_editions_give_them(body, forms):
    header = """<respStmt xml:id="b"><resp>corrected the automatic forms</resp>
    <persName>Béla</persName></respStmt>"""
    assert decided(files.read(tei(f"<p>{body}</p>", header))) == forms


def without_our_layer(data):
    root = etree.fromstring(data)
    for added in root.xpath("//*[starts-with(@xml:id, 'antikva')][local-name()='respStmt']"):
        added.tag = "{http://www.tei-c.org/ns/1.0}reg"
    etree.strip_elements(root, "{*}reg", with_tail=False)
    etree.strip_tags(root, "{*}choice", "{*}orig")
    return etree.tostring(root, method="c14n")


def test_a_unit_that_crosses_tags_comes_back_inside_the_files_own_markup(assert_valid):
    data = tei(
        """<div><lg><l><hi rend="x">V</hi>ylag <name>meg</name></l><!-- c --><l>vagyon &amp;
        ſe-<lb break="no"/>tét<note>n</note> a<g>ꝛ</g>ra ne<ex>m</ex> <?pi x?></l></lg></div>"""
    )
    document = files.read(data)
    document = replace(document, decisions=[Decision(1, 3, "megvagyon", State.CONFIRMED, 0, "A")])
    written = files.write("tei", document, proposals(document, joins={4}))
    assert_valid("tei", written)
    assert without_our_layer(written) == without_our_layer(data)
    assert '<orig>ſe-<lb break="no"/>tét</orig>' in written.decode()
    assert decided(files.read(written)) == [("meg vagyon", "megvagyon")]


def test_a_real_edition_comes_back_whole(shared, assert_valid):
    data = (shared / "data/formats/tei/balassi-szep-magyar-komedia.xml").read_bytes()
    document = files.read(data)
    written = files.write("tei", document, proposals(document))
    assert_valid("tei", written)
    assert without_our_layer(written) == without_our_layer(data)
    back = files.read(written)
    assert (back.text, back.decisions) == (document.text, [])


def test_norm_attributes_and_corrections_are_written_in_place(assert_valid):
    document = files.read(
        tei('<p><w norm="úr" lemma="úr">vr</w> <w norm="az">az</w> v<hi>a</hi>l</p>')
    )
    tokens = [*document.tokens[:2], document.tokens[2]._replace(text="vala")]
    decisions = [Decision(0, 1, "Úr", State.OVERRIDDEN, 0, "A"), document.decisions[1]]
    document = replace(document, tokens=tokens, decisions=decisions)
    written = files.write("tei", document, proposals(document))
    assert_valid("tei", written)
    assert '<w norm="Úr" lemma="úr" resp=' in written.decode()
    assert '<w norm="az">az</w>' in written.decode()
    assert files.read(written).text == "vr az vala"


def test_a_file_with_a_prefix_for_tei_is_annotated_in_that_namespace(assert_valid):
    data = tei("<p>az</p>").replace(b"</", b"\0").replace(b"<", b"<t:").replace(b"\0", b"</t:")
    document = files.read(data.replace(b"xmlns=", b"xmlns:t="))
    assert_valid("tei", files.write("tei", document, proposals(document)))
