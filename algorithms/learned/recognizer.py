"""The learned recogniser as a corner finder and a primitive recogniser that share one pass."""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from algorithms.errors import InputError
from algorithms.learned.decoder import Interpretation, interpret
from algorithms.learned.evidence import gather
from algorithms.learned.network import NumpyLayers
from algorithms.model_files import ModelFile, load_model
from algorithms.results import Reading
from algorithms.signals import Trace

KIND = "learned"
LARGEST_WEIGHT = 50.0
SHIPPED_MODEL = Path(__file__).with_name("weights.model")


class LearnedRecognizer:
    def __init__(self, weights: Mapping[str, NDArray[Any]]) -> None:
        self.weights = {name: array.astype(np.float32) for name, array in weights.items()}
        self._layers = NumpyLayers(self.weights)

    @classmethod
    def from_model(cls, model: ModelFile) -> "LearnedRecognizer":
        """A user's own weights, which must have the shapes of the shipped ones."""
        shapes = {name: array.shape for name, array in shipped().weights.items()}
        if shapes != {name: array.shape for name, array in model.arrays.items()}:
            raise InputError("invalid_model", "the model's weights do not fit the network")
        if max(np.abs(array).max() for array in model.arrays.values()) > LARGEST_WEIGHT:
            raise InputError(
                "invalid_model", "the model's weights are too large to be trained ones"
            )
        return cls(model.arrays)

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
    return LearnedRecognizer(load_model(SHIPPED_MODEL).arrays)


def find_corners(trace: Trace) -> Sequence[int]:
    return shipped().find_corners(trace)


def read(trace: Trace) -> Sequence[Reading]:
    return shipped().read(trace)
