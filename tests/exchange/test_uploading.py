import io
import zipfile
from datetime import timedelta

import pytest
from django.utils import timezone

from antikva.exchange import images, stored, tasks
from antikva.exchange.models import Part, StoredFile, Upload
from antikva.jobs.models import Job
from antikva.proofreading import reversals
from antikva.texts.models import Print, State, Text
from normalizer.formats import files, plain
from tests.building import run_jobs
from tests.normalizer.formats.samples import docx, image, page, tei, zipped


def placed(text):
    return dict(text.scans.values_list("name", "token__opens__label"))


def test_nothing_is_added_before_the_preview_and_a_bad_file_stops_no_other(anna):
    source = "<bibl><publisher>Heltai</publisher><date>1565</date></bibl>"
    sent = {
        "Első.txt": b"Vylag <b>uilaga",
        "rossz.pdf": b"%PDF-1.7",
        "b.xml": tei("<p>az</p>", "<author>Pál</author>", source),
    }
    shown = anna.send(sent, pasted="az vr", year=1570).text
    assert "Vylag &lt;b&gt;uilaga" in shown and "This is a PDF" in shown
    assert not Text.objects.exists()
    anna.add()
    facts = Text.objects.ready().values_list("title", "print__printer__name", "print__year")
    assert set(facts) == {("Első", None, 1570), ("Próba", "Heltai", 1570), ("az vr", None, 1570)}
    assert Print.objects.get(texts__title="Próba").authors == ["Pál"]
    assert not (Upload.objects.exists() or StoredFile.objects.exists())


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "A fájlban nincs szöveg."),
        (b"\x00\x01\x02\x03\xff", "nem egyszerű szövegfájl"),
        (b"a" * (plain.MAX_BYTES + 1), "20 MB"),
        (docx("<w:p/>")[:-30], "sérült"),
    ],
    ids=["empty", "binary", "oversized", "truncated"],
)
def test_a_bad_file_gets_one_message_in_the_users_language(anna, data, message):
    anna.client.cookies["antikva_language"] = "hu"
    assert anna.send({"rossz.txt": data}).text.count(message) == 1
    anna.post(anna.previews, shown=Upload.objects.get().pk, chosen=Upload.objects.get().pk, add="")
    assert not (Text.objects.exists() or Print.objects.exists() or Part.objects.exists())


def test_the_same_words_in_another_format_are_a_duplicate(anna):
    text = anna.add({"a.txt": "[1r] az  vr\r\nmondá".encode("cp1250")})
    sent = {"b.xml": tei("<p>az vr mondá</p>"), "a.txt": b"az ur", "c.txt": b"az\nur"}
    shown = anna.send(sent).text
    assert (shown.count("A duplicate"), shown.count(" checked>")) == (2, 1)
    namesake = Upload.objects.get(name="a.txt")
    page = anna.post(anna.previews, corrects=f"{namesake.pk}-{text.pk}")
    assert page.context["upload"].preview["correction"]["change_count"] == 2


def test_a_file_arrives_in_parts_and_one_that_is_too_large_is_not_sent(anna, monkeypatch):
    monkeypatch.setattr(stored, "PART_BYTES", 100)
    data = zipped({"1.xml": page("1.png", ("", "az vr")), "1.png": image()})

    def send(query, body):
        path = f"/projects/{anna.project.pk}/upload/part/?{query}"
        return anna.client.post(path, body, "application/octet-stream").json()

    file = send(f"name=a.zip&size={len(data)}", data[:100])
    for part in [*range(1, file["parts"]), 1]:
        send(f"file={file['file']}&part={part}", data[100 * part :][:100])
    huge = send(f"name=b.xml&size={(files.MAX_MEGABYTES + 1) * 2**20}", b"<")
    cut = send("name=c.txt&size=150", b"a" * 100)
    shown = anna.send(sent=",".join(str(each["file"]) for each in (file, huge, cut))).text
    assert huge["parts"] == 0 and "limit of 300 MB" in shown and "cut short" in shown
    text = anna.add()
    assert placed(text) == {"1.png": "1"}
    assert zipfile.ZipFile(io.BytesIO(text.files.get().data)).namelist() == ["1.xml"]


def test_loose_pages_make_one_text_without_the_damaged_ones(anna, monkeypatch):
    monkeypatch.setattr(images, "SECONDS_PER_JOB", 0)
    sent = {
        "mate_10.xml": page("mate_10.tif", ("header", "MATE"), ("", "tét vala")),
        "mate_9.xml": page("mate_9.tif", ("", "az ſe-"), ("catch-word", "tét")),
        "mate_11.xml": page("", ("", "az"))[:-9],
        "mate_9.tif": image("TIFF"),
        "0002_mate_10.png": image(),
        "mate_12.jpg": image("JPEG", (900, 900))[:-300],
    }
    assert "mate_11.xml: The XML is damaged" in anna.send(sent).text
    text = anna.add()
    assert (text.title, placed(text)) == ("mate", {"mate_9.tif": "9", "0002_mate_10.png": "10"})
    assert text.readings.filter(original="ſe- tét").exists()
    assert "mate_12.jpg is damaged" in anna.client.get(f"/texts/{text.pk}/images/").text
    written = anna.download("tei", text).text
    assert '<fw type="catch">tét</fw>' in written and 'facs="mate_9.tif"' in written


def test_a_files_forms_become_decisions_once_and_are_not_undone_at_the_keyboard(anna, admin):
    table = "original\tnormalized\tstate\nmeg vagyon\tmegvagyon\t\nvr\tóra\tproposed\nes\tés\t\n"
    text = anna.add({"a.tsv": table.encode()})
    text.jobs.update(state=Job.State.WAITING)
    run_jobs()
    decided = text.readings.filter(state=State.IMPORTED).order_by("start")
    assert list(decided.values_list("form", flat=True)) == ["megvagyon", "és"]
    assert (text.decisions.count(), text.imported, text.undecided) == (2, 2, 1)
    assert reversals.stacks(text, admin)["undo"] == []


@pytest.mark.parametrize(
    ("names", "labels"),
    [
        (["mate_f004v.png", "003r.png"], ["4v", "3r"]),
        (["IMG_2.png", "IMG_10.png", "IMG_1.png"], ["4v", "5", "3r"]),
        (["IMG_5.png", "IMG_6.png"], [None, None]),
    ],
)
def test_images_find_their_pages(anna, proposed, names, labels):
    text = proposed("[3r] az [4v] vr [5] vala")
    anna.post(f"/texts/{text.pk}/images/", {"a.zip": zipped(dict.fromkeys(names, image()))})
    assert placed(text) == dict(zip(names, labels, strict=True))


def test_an_admin_places_replaces_and_removes_images(anna, proposed):
    text = proposed("[3r] az [4v] vr [5] vala")
    path = f"/texts/{text.pk}/images/"
    shown = anna.post(path, {"a.png": image(), "b.png": image(), "c.pdf": b"%PDF-"}).text
    assert "c.pdf is damaged, or is not a JPEG" in shown
    first = f"/texts/{text.pk}/scans/{text.scans.get(name='a.png').pk}/"
    assert "no page “9”" in anna.post(f"{first}place/", label="9").text
    anna.post(f"{first}place/", label="[4V]", onwards="")
    anna.post(path, {"b.png": image(size=(10, 10))})
    assert placed(text) == {"a.png": "4v", "b.png": "5"}
    anna.post(f"{first}delete/")
    assert placed(text) == {"b.png": "5"}


def test_what_was_left_behind_is_pruned(anna):
    anna.send({"a.txt": b"az"})
    tasks.prune()
    assert Part.objects.exists()
    for model in Upload, StoredFile:
        model.objects.update(created_at=timezone.now() - timedelta(days=3))
    tasks.prune()
    assert not (Upload.objects.exists() or Part.objects.exists())
