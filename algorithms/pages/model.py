"""The trained network, and what it says of a page."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from algorithms.geometry import Floats, Indices, Points, softmax
from algorithms.learned.network import Weights
from algorithms.model_files import ModelFile, load_model
from algorithms.pages.features import pair_features, stroke_features
from algorithms.pages.neighbours import neighbours
from algorithms.pages.network import OUTLINE_NAMES, NumpyPageLayers, name_outlines, read_strokes
from algorithms.pages.outline_features import outline_features
from algorithms.pages.sheet import Sheet

KIND = "page"
SHIPPED_MODEL = Path(__file__).with_name("page.model")


@dataclass(frozen=True)
class Beliefs:
    """Each array has a row for each stroke. The last three have a column for each neighbour."""

    roles: Floats  # the probability of each of ROLES
    is_dash: Floats  # log odds, as are the two below
    neighbours: Indices
    together: Floats
    labels: Floats


class PageModel:
    def __init__(self, weights: Weights) -> None:
        self.weights = {name: array.astype(np.float32) for name, array in weights.items()}
        self._layers = NumpyPageLayers(self.weights)

    def to_model(self) -> ModelFile:
        arrays = {name: array.astype(np.float16) for name, array in self.weights.items()}
        return ModelFile(KIND, arrays=arrays)

    def beliefs(self, sheet: Sheet) -> Beliefs:
        near = neighbours(sheet)
        roles, ties = read_strokes(
            self._layers, stroke_features(sheet), pair_features(sheet, near), near
        )
        return Beliefs(softmax(roles[:, :-1]), roles[:, -1], near, ties[..., 0], ties[..., 1])

    def names(self, paths: Sequence[Points]) -> dict[str, float]:
        """The probability of each of `OUTLINE_NAMES`."""
        logits = name_outlines(self._layers, outline_features(paths)[None])
        return dict(zip(OUTLINE_NAMES, softmax(logits[0]).tolist(), strict=True))


@cache
def shipped() -> PageModel:
    return PageModel(load_model(SHIPPED_MODEL).arrays)
