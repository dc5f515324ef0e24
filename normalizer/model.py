"""A trained model, and the folder that holds it."""

import hashlib
import json
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, Self

from normalizer import storage
from normalizer.errors import InputError
from normalizer.knowledge import Knowledge
from normalizer.letters import keys
from normalizer.ranking.network import Network
from normalizer.statistics import Statistics

BASE_MODEL = Path(__file__).parent / "base_model"
MODEL_FILE = "model.zip"
KNOWLEDGE_FILE = "knowledge.json"


class Networks(NamedTuple):
    forms: Network
    gaps: Network
    context: Network


class _Stored(NamedTuple):
    statistics: Statistics
    networks: Networks


@dataclass
class Model:
    statistics: Statistics
    networks: Networks
    knowledge: Knowledge = field(default_factory=Knowledge)

    @classmethod
    def load(cls, path: Path | str | None = None) -> Self:
        folder = BASE_MODEL if path is None else Path(path)
        if not (folder / MODEL_FILE).is_file():
            raise InputError("model_missing", path=str(folder))
        knowledge = folder / KNOWLEDGE_FILE
        return cls.from_bytes(
            (folder / MODEL_FILE).read_bytes(),
            knowledge.read_bytes() if knowledge.exists() else None,
        )

    @classmethod
    def from_bytes(cls, data: bytes, knowledge: bytes | None = None) -> Self:
        """From the contents of a model folder's two files."""
        model = cls(*storage.loads(_Stored, data))
        try:
            if not (
                model.statistics.is_sound() and all(each.is_sound() for each in model.networks)
            ):
                raise InputError("model_damaged")
            if knowledge is not None:
                model.knowledge = Knowledge.from_json(json.loads(knowledge))
        except InputError:
            raise
        except (AttributeError, LookupError, RecursionError, TypeError, ValueError) as error:
            raise InputError("model_damaged") from error
        model.data = data
        return model

    @cached_property
    def data(self) -> bytes:
        """The contents of `MODEL_FILE`."""
        return storage.dumps(_Stored(self.statistics, self.networks))

    @cached_property
    def hash(self) -> str:
        """Names the statistics and the networks, whatever knowledge lies over them."""
        return hashlib.sha256(self.data).hexdigest()

    def save(self, path: Path | str, knowledge: Knowledge | None = None) -> None:
        folder = Path(path)
        folder.mkdir(parents=True, exist_ok=True)
        taught = json.dumps((knowledge or self.knowledge).to_json(), ensure_ascii=False).encode()
        for name, data in (MODEL_FILE, self.data), (KNOWLEDGE_FILE, taught):
            # A full disk must not leave half a file in the place of a whole one.
            unfinished = folder / f"{name}.part"
            unfinished.write_bytes(data)
            unfinished.replace(folder / name)

    def complete(self, prefix: str, limit: int = 8) -> list[str]:
        """The likeliest words of the lexicon that start with `prefix`, in lower case."""
        return self.statistics.source.complete(keys([prefix])[0], limit)
