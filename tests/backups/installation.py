"""A small installation with some of everything, made from the composed sample."""

import io

from django.apps import apps
from PIL import Image

from antikva.jobs.models import Pulse, Worker
from antikva.learning import estimation
from antikva.projects.models import Project, Role
from antikva.proofreading.commands import Comment, Correct, Decide
from antikva.search.models import Restore
from antikva.texts import scans, uploads
from antikva.texts.models import Mark
from tests.building import choice, decide, perform, person, run_jobs, undo


def fill():
    """Returns the sample's text."""
    project = Project.objects.create(name="Antikvakorpusz", guidelines="A -be marad -be.")
    anna = person("anna", project, Role.ADMIN, is_owner=True, name="Őri Anna")
    bela = person("bela", project, Role.EDITOR)
    sample = uploads.SAMPLE.read_bytes()
    text = uploads.add_text(project, sample, by=anna, title="Minta", printer="Kitalált", year=1576)
    run_jobs()
    at = dict(text.tokens.order_by("-position").values_list("transcription", "position"))

    first_line = {"Az": "A", "koͤnyw": "könyv", "nyomtató": "nyomtató", "oluaſónac": "olvasónak"}
    choices = [choice(text, at[original], form) for original, form in first_line.items()]
    perform(text, bela, Decide, choices=choices, method="line")
    decide(text, bela, at["vylag"], "villog")
    decide(text, anna, at["vylag"], "világ")
    decide(text, bela, at["Coloſuárat"], "Kolozsvárott", marks=Mark.NAME)
    decide(text, bela, at["fogy"] - 1, "elfogy", stop=at["fogy"] + 1)
    undo(text, bela, decide(text, bela, at["uilaga"], "virága"))
    token = text.tokens.get(position=at["kedig"]).pk
    perform(text, bela, Comment, token=token, body="Sajtóhiba?")
    perform(text, anna, Correct, token=token, before="kedig", after="kediglen")

    image = io.BytesIO()
    Image.new("L", (60, 90), 230).save(image, "JPEG")
    scans.add(text, "1r.jpg", image.getvalue())
    scans.place(text)
    estimation.request(project)
    run_jobs()
    text.refresh_from_db()
    return text


def every_row():
    """By today's models, and with no help from the code that writes archives."""
    ours = (app for app in apps.get_app_configs() if app.name.startswith("antikva."))
    return {
        model._meta.label: list(model._base_manager.order_by("pk").values())
        for app in ours
        for model in app.get_models()
        if model not in (Worker, Pulse, Restore)
    }
