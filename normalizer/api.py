"""The shortest way from a transcription to modern spelling."""

from normalizer.adaptation import adapt
from normalizer.engine import Normalizer
from normalizer.formats import plain
from normalizer.formats.document import Document
from normalizer.knowledge import Knowledge
from normalizer.model import Model


def normalize_text(
    text: str, model: Model | None = None, knowledge: Knowledge | None = None
) -> str:
    """
    >>> normalize_text("Vylag uilaga")
    'Világ világa'
    """
    model = model or Model.load()
    document = Document.from_text(text)
    engine = Normalizer(model, adapt(model, document.tokens), knowledge)
    return plain.write(document, engine.units(document.tokens, top=1))
