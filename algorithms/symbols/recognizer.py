"""What the symbol recognisers have in common."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np

from algorithms.geometry import Points
from algorithms.ink import Stroke
from algorithms.model_files import ModelFile
from algorithms.symbols.examples import Example


@dataclass(frozen=True)
class Match:
    """How well some ink fits one symbol."""

    label: str
    confidence: float  # from 0 to 1
    accepted: bool  # false where the recogniser would rather not answer
    template: Example | None = None  # the closest example, for recognisers that keep them


class SymbolRecognizer(ABC):
    kind: ClassVar[str]
    labels: tuple[str, ...]

    @classmethod
    @abstractmethod
    def train(cls, examples: Sequence[Example]) -> Self: ...

    @classmethod
    @abstractmethod
    def from_model(cls, model: ModelFile) -> Self: ...

    @abstractmethod
    def to_model(self) -> ModelFile: ...

    @abstractmethod
    def rank(self, strokes: Sequence[Stroke]) -> list[Match]:
        """A match for every symbol, best first, for one stroke or more."""

    def match(self, strokes: Sequence[Stroke]) -> Match | None:
        """The symbol that these strokes form together, or None if it is rejected."""
        best = self.rank(strokes)[0] if strokes else None
        return best if best and best.accepted else None


def joined(strokes: Sequence[Stroke]) -> Points:
    """The points of all the strokes in drawing order, as if the pen had never lifted."""
    return np.concatenate([stroke.points for stroke in strokes])
