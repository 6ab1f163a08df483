"""Recognition by the nearest stored example. A subclass says how near two drawings are."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import NDArray

from algorithms.ink import Stroke
from algorithms.model_files import ModelFile
from algorithms.symbols.examples import Example, check_size, labels_of, packed, unpacked
from algorithms.symbols.recognizer import Match, SymbolRecognizer

# Confidence falls with this power of the distance, and under the floor a match is rejected.
STEEPNESS, LEAST_CONFIDENCE = 16, 0.1


class TemplateMatcher(SymbolRecognizer):
    doubtful_distance: ClassVar[float]  # where the confidence is a half

    def __init__(self, examples: Sequence[Example]) -> None:
        self.labels = labels_of(examples)
        check_size(examples)
        self.examples = tuple(examples)
        self._templates = np.stack([self.describe(one.strokes) for one in examples], axis=-1)
        numbers = {label: number for number, label in enumerate(self.labels)}
        self._symbols = np.array([numbers[example.label] for example in examples])

    @classmethod
    def train(cls, examples: Sequence[Example]) -> Self:
        return cls(examples)

    @classmethod
    def from_model(cls, model: ModelFile) -> Self:
        return cls(unpacked(model))

    def to_model(self) -> ModelFile:
        return packed(self.kind, self.examples)

    def rank(self, strokes: Sequence[Stroke]) -> list[Match]:
        distances = self.distances(self.describe(strokes), self._templates)
        order = distances.argsort(kind="stable")
        _, firsts = np.unique(self._symbols[order], return_index=True)
        return [self._match(i, distances.item(i)) for i in order[np.sort(firsts)].tolist()]

    @staticmethod
    @abstractmethod
    def describe(strokes: Sequence[Stroke]) -> NDArray[Any]:
        """The ink as an array of fixed shape, with its place and size taken out."""

    @staticmethod
    @abstractmethod
    def distances(drawn: NDArray[Any], templates: NDArray[Any]) -> NDArray[Any]:
        """From one description to each of many, which are stacked along the last axis."""

    def _match(self, index: int, distance: float) -> Match:
        confidence = 1 / (1 + (distance / self.doubtful_distance) ** STEEPNESS)
        example = self.examples[index]
        return Match(example.label, confidence, confidence >= LEAST_CONFIDENCE, example)
