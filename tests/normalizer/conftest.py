import pytest

from normalizer.adaptation import adapt
from normalizer.engine import Normalizer
from normalizer.model import Model
from normalizer.tokens import tokenize


@pytest.fixture(scope="session")
def model():
    return Model.load()


@pytest.fixture(scope="session")
def read(model):
    """The word units of a text."""

    def read(text, knowledge=None, **options):
        tokens = tokenize(text)
        engine = Normalizer(model, adapt(model, tokens), knowledge)
        return [unit for unit in engine.normalize(tokens, **options) if unit.is_word]

    return read


@pytest.fixture(scope="session")
def offered(read):
    """The candidates of a text's first word, in lower case."""
    return lambda *given: [each.text.lower() for each in read(*given)[0].candidates]
