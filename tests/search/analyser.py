"""What an outside analyser does to an export, for a few words."""

from django.core.files.uploadedfile import SimpleUploadedFile

from antikva.exchange import exports
from tests.catalogue.pages import said

# Lemma, part of speech, emMorph's tag, and features.
KNOWN = {
    "megvagyon": ("megvan", "VERB", "[/V][Prs.NDef.3Sg]", "Mood=Ind|Person=3"),
    "vesd": ("vet", "VERB", "[/V][Sbjv.Def.2Sg]", "Mood=Imp|Person=2"),
    "el": ("el", "ADV", "[/Prev]", "_"),
    "házban": ("ház", "NOUN", "[/N][Ine]", "Case=Ine|Number=Sing"),
}


def tagged(text, format):
    text.refresh_from_db()
    rows = [line.split("\t") for line in exports.write(text, format).decode().split("\n")]
    for row in (row for row in rows if len(row) > 1):
        form = row[format == "conllu"]
        analysis = KNOWN.get(form, (form.lower(), "X", "[/X]", "_"))
        if format == "conllu":
            row[2:6] = analysis
        else:
            row += ("lemma", "upostag", "xpostag", "feats") if row is rows[0] else analysis
    return "\n".join(map("\t".join, rows))


def send(client, project, content, **fields):
    """Returns what the page then says."""
    fields["files"] = SimpleUploadedFile("tagged.txt", content.encode())
    return said(client.post(f"/projects/{project.pk}/search/analyses/", fields, follow=True))
