"""Models that leave a project or enter it. An archive is only read in memory, never unpacked."""

import io
import json
import zipfile
import zlib
from collections.abc import Mapping, Sequence
from pathlib import PurePosixPath

from django.core.files import File
from django.db import transaction

from antikva.learning import counts, engines, ranking, rules, uploads
from antikva.learning.counts import Lessons
from antikva.learning.models import Course, OwnModel
from antikva.learning.recipes import Recipe
from antikva.learning.scopes import Scope
from antikva.projects.models import Project, User
from normalizer.errors import InputError
lazy from normalizer.model import KNOWLEDGE_FILE, MODEL_FILE, Model

MAX_MEGABYTES = 200


def archive(scope: Scope) -> bytes:
    """A model's folder as a ZIP file, for `antikva normalize --model`."""

    knowledge = json.dumps(Recipe.current(scope).knowledge().to_json(), ensure_ascii=False)
    written = io.BytesIO()
    with zipfile.ZipFile(written, "w") as folder:
        folder.writestr(MODEL_FILE, engines.base_model(scope.project_id).data)
        folder.writestr(KNOWLEDGE_FILE, knowledge, zipfile.ZIP_DEFLATED)
    return written.getvalue()


def adopt(project: Project, sent: Sequence[File], by: User) -> None:
    """From a model folder's files, or a ZIP file of them. Raises InputError and changes nothing."""

    files = {file.name or "": uploads.read(file, MAX_MEGABYTES) for file in sent}
    model = Model.from_bytes(*_contents(files))
    known = model.knowledge
    brought = [rules.typed(r.kind, *map(rules.shown, (r.original, r.modern))) for r in known.rules]
    if not all(form.isprintable() for pair in known.preferred.items() for form in pair):
        raise InputError("model_damaged")
    with transaction.atomic():
        course = Course.locked(project.pk)
        course.preferred = dict(known.preferred) | course.preferred
        course.save()
        rules.change(Scope(project.pk), by, brought)
        layers = (
            Lessons(known.text),
            Lessons(known.printer),
            Lessons(known.project, None, known.words),
        )
        try:
            digests = [counts.store(project.pk, layer) for layer in layers]
        except UnicodeError as error:
            raise InputError("model_damaged") from error
        name = ", ".join(files)[:300]
        OwnModel(
            project=project, name=name, hash=model.hash, data=model.data, layers=digests
        ).save()
        ranking.renew(Scope(project.pk))


def give_up(project: Project) -> None:
    """Go back to the shipped base model."""
    with transaction.atomic():
        OwnModel.objects.filter(project=project).delete()
        ranking.renew(Scope(project.pk))


def _contents(files: Mapping[str, bytes]) -> tuple[bytes, bytes | None]:

    knowledge = next((data for name, data in files.items() if name.endswith(".json")), None)
    data = next((data for name, data in files.items() if not name.endswith(".json")), b"")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as folder:
            inside = {}
            for member in folder.infolist():
                name = PurePosixPath(member.filename.replace("\\", "/")).name
                if name in (MODEL_FILE, KNOWLEDGE_FILE) and name not in inside:
                    with folder.open(member) as file:
                        inside[name] = uploads.read(file, MAX_MEGABYTES)
    except InputError:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError) as error:
        raise InputError("model_damaged") from error
    return inside.get(MODEL_FILE, data), inside.get(KNOWLEDGE_FILE, knowledge)
