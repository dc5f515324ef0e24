"""The engine for a text. It is imported on first use, so that the web server starts quickly."""

from functools import cache, lru_cache

from antikva.learning.models import OwnModel, Study
from antikva.learning.recipes import Recipe
from antikva.learning.scopes import Scope
from antikva.texts import tokens
from antikva.texts.models import Text
lazy from normalizer.adaptation import Adaptation, adapt
lazy from normalizer.chunks import chunks
lazy from normalizer.engine import Normalizer
lazy from normalizer.model import Model

# An engine takes seconds to build in a large project, so the web server keeps one for each text
# that people have open. A worker goes from text to text, and needs only the last ones.
OPEN_TEXTS = 12


def base_model(project_id: int) -> Model:
    """The project's own model, or else the shipped one."""
    return _model(_own_hash(project_id))


def base_hash(project_id: int) -> str:
    return _own_hash(project_id) or _shipped().hash


def study(text: Text) -> Study:
    """Made once for each text and base model."""

    model = base_model(text.project_id)
    if known := Study.objects.filter(text=text, base_hash=model.hash).first():
        return known
    read = tokens.load(text)
    found = {
        "base_hash": model.hash,
        "adaptation": adapt(model, read).to_bytes(),
        "chunk_starts": [chunk.start for chunk in chunks(read)],
    }
    return Study.objects.update_or_create(found, text=text)[0]


def normalizer(recipe: Recipe, text: Text | None = None) -> Normalizer:
    """With no text, for an unknown print."""
    return _recent(*_parts(recipe, text))


def for_editors(text: Text) -> Normalizer:
    return _open(*_parts_in_use(text, text.created_at, text.generation))


@lru_cache(maxsize=OPEN_TEXTS)
def _parts_in_use(text: Text, *_as_of: object) -> tuple[str | None, bytes | None, Recipe]:
    """Finding them takes ten queries. When they change, an open text gets a new generation."""
    return _parts(Recipe.current(Scope.of(text)), text)


def _parts(recipe: Recipe, text: Text | None) -> tuple[str | None, bytes | None, Recipe]:
    return _own_hash(recipe.project_id), bytes(study(text).adaptation) if text else None, recipe


def _own_hash(project_id: int) -> str | None:
    return OwnModel.objects.filter(pk=project_id).values_list("hash", flat=True).first()


def _model(own_hash: str | None) -> Model:
    return _own(own_hash) if own_hash else _shipped()


@cache
def _shipped() -> Model:

    return Model.load()


@lru_cache(maxsize=2)
def _own(own_hash: str) -> Model:

    return Model.from_bytes(bytes(OwnModel.objects.filter(hash=own_hash)[0].data))


def _build(own_hash: str | None, adaptation: bytes | None, recipe: Recipe) -> Normalizer:

    guessed = Adaptation.from_bytes(adaptation) if adaptation else None
    return Normalizer(_model(own_hash), guessed, recipe.knowledge())


_recent = lru_cache(maxsize=2)(_build)
_open = lru_cache(maxsize=OPEN_TEXTS)(_build)
