"""The engine for a text. It is imported on first use, so that the web server starts quickly."""

from functools import cache, lru_cache
from typing import TYPE_CHECKING

from antikva.learning.models import ModelVersion, Study
from antikva.texts import tokens
from antikva.texts.models import Text
from normalizer.knowledge import Knowledge, Layer

if TYPE_CHECKING:
    from normalizer.engine import Normalizer
    from normalizer.model import Model


@cache
def base_model() -> "Model":
    from normalizer.model import Model

    return Model.load()


def study(text: Text) -> Study:
    """Made once for each text and base model."""
    from normalizer.adaptation import adapt
    from normalizer.chunks import chunks

    model = base_model()
    if known := Study.objects.filter(text=text, base_hash=model.hash).first():
        return known
    read = tokens.load(text)
    found = {
        "base_hash": model.hash,
        "adaptation": adapt(model, read).to_bytes(),
        "chunk_starts": [chunk.start for chunk in chunks(read)],
    }
    return Study.objects.update_or_create(found, text=text)[0]


def version_in_use(text: Text) -> int:
    versions = ModelVersion.objects.filter(project=text.project_id, in_use=True)
    return versions.values_list("number", flat=True).first() or 0


def knowledge(text: Text, version: int) -> Knowledge:
    if not version:
        return Knowledge()
    stored = ModelVersion.objects.get(project=text.project_id, number=version).layers
    texts = Text.objects.visible().filter(project=text.project_id)
    layers = {"text": Layer(), "printer": Layer(), "project": Layer()}
    for other, printer in texts.values_list("pk", "print__printer"):
        if counts := stored.get(str(other)):
            same_printer = printer is not None and printer == text.print.printer_id
            level = "text" if other == text.pk else "printer" if same_printer else "project"
            layers[level] += Layer.from_json(counts)
    return Knowledge(layers["text"], layers["printer"], layers["project"])


@lru_cache(maxsize=2)
def normalizer(text: Text, version: int) -> "Normalizer":
    from normalizer.adaptation import Adaptation
    from normalizer.engine import Normalizer

    adaptation = Adaptation.from_bytes(bytes(study(text).adaptation))
    return Normalizer(base_model(), adaptation, knowledge(text, version))
