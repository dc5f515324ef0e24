"""The one type that readers give and writers take."""

from dataclasses import dataclass
from typing import Self

from normalizer.tokens import Token, tokenize


@dataclass(frozen=True)
class Document:
    text: str
    tokens: list[Token]

    @classmethod
    def from_text(cls, text: str) -> Self:
        return cls(text, tokenize(text))
