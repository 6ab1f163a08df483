"""The learned recogniser as a corner finder and a primitive recogniser that share one pass."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from algorithms.errors import InputError
from algorithms.learned import view
from algorithms.learned.decoder import Interpretation, interpret
from algorithms.learned.evidence import gather
from algorithms.learned.network import FIGURES, FORMS, INK_KINDS, NumpyLayers, Weights, forward
from algorithms.model_files import ModelFile, load_model
from algorithms.results import Reading
from algorithms.signals import Trace

KIND = "learned"
SHIPPED_MODEL = Path(__file__).with_name("weights.model")


class LearnedRecognizer:
    def __init__(self, weights: Weights) -> None:
        self.weights = weights
        self._layers = NumpyLayers(weights)

    @classmethod
    def from_model(cls, model: ModelFile) -> "LearnedRecognizer":
        try:
            recognizer = cls(
                {name: array.astype(np.float32) for name, array in model.arrays.items()}
            )
            blank = np.zeros((view.MIN_POINTS, view.FEATURE_COUNT), dtype=np.float32)
            points, stroke = forward(recognizer._layers, blank)
            points.reshape(view.MIN_POINTS, 1 + len(INK_KINDS))
            stroke.reshape(len(FORMS) + len(FIGURES))
        except (KeyError, ValueError) as error:
            message = f"the model's weights do not fit the network: {error}"
            raise InputError("invalid_model", message) from error
        return recognizer

    def to_model(self) -> ModelFile:
        # Half precision halves the file and changes no answer that matters.
        arrays = {name: array.astype(np.float16) for name, array in self.weights.items()}
        return ModelFile(KIND, arrays=arrays)

    def find_corners(self, trace: Trace) -> Sequence[int]:
        return trace.once(self._interpret).corners

    def read(self, trace: Trace) -> Sequence[Reading]:
        return trace.once(self._interpret).readings

    def _interpret(self, trace: Trace) -> Interpretation:
        return interpret(gather(trace, self._layers))


@cache
def shipped() -> LearnedRecognizer:
    return LearnedRecognizer.from_model(load_model(SHIPPED_MODEL))


def find_corners(trace: Trace) -> Sequence[int]:
    return shipped().find_corners(trace)


def read(trace: Trace) -> Sequence[Reading]:
    return shipped().read(trace)
