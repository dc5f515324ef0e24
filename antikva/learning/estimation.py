"""From decisions to counts to a new model version."""

from django.db import transaction
from django.db.models import Max

from antikva.jobs import queue
from antikva.jobs.models import Kind, Priority
from antikva.learning import engines
from antikva.learning.models import ModelVersion
from antikva.projects.models import Project
from antikva.proofreading.tallies import spelling
from antikva.texts.models import Text
from normalizer.knowledge import Layer, Pair


def runs(text: Text) -> list[list[Pair]]:
    """The units whose spelling a person checked, in runs of neighbours."""
    found: list[list[Pair]] = []
    previous_stop = -1
    rows = text.readings.teaching().order_by("start")
    for start, stop, original, form in rows.values_list("start", "stop", "original", "form"):
        if start != previous_stop:
            found.append([])
        found[-1].append((original, spelling(form)))
        previous_stop = stop
    return found


def reestimate(project: Project) -> ModelVersion:
    texts = project.texts.visible()
    layers = {text.pk: Layer.count(runs(text)) for text in texts.filter(checked__gt=0)}
    base_hash = engines.base_model().hash
    with transaction.atomic():
        Project.objects.select_for_update(no_key=True).get(pk=project.pk)
        project.versions.update(in_use=False)
        version = project.versions.create(
            number=project.versions.aggregate(last=Max("number", default=0))["last"] + 1,
            base_hash=base_hash,
            layers={str(pk): layer.to_json() for pk, layer in layers.items()},
            units_learnt=sum(layer.units.total() for layer in layers.values()),
            in_use=True,
        )
        for text in texts.filter(token_count__gt=0):
            queue.enqueue(Kind.NORMALIZE, project.pk, text.pk, priority=Priority.BACKGROUND)
    return version
