"""The page reader's three small networks, run with numpy."""

from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path

import numpy as np

from algorithms.geometry import Floats, softmax
from algorithms.model_files import ModelFile, load_model

KIND = "page"
SHIPPED_MODEL = Path(__file__).with_name("page.model")


@dataclass(frozen=True)
class Network:
    """Dense layers with rectifiers between them. The last row of each is its bias."""

    layers: tuple[Floats, ...]

    def probabilities(self, features: Floats) -> Floats:
        """A row of class probabilities for each row of features."""
        values = features
        for layer in self.layers[:-1]:
            values = np.maximum(values @ layer[:-1] + layer[-1], 0)
        return softmax(values @ self.layers[-1][:-1] + self.layers[-1][-1])


@dataclass(frozen=True)
class Networks:
    glance: Network  # drawing or writing, from a stroke and its neighbours
    outline: Network  # which closed shape, if any, a group of strokes forms
    verdict: Network  # drawing or writing again, now that the closed shapes are known

    @classmethod
    def from_model(cls, model: ModelFile) -> "Networks":
        def network(name: str) -> Network:
            keys = sorted(key for key in model.arrays if key.startswith(name))
            return Network(tuple(model.arrays[key].astype(np.float64) for key in keys))

        return cls(*(network(field.name) for field in fields(cls)))

    def to_model(self) -> ModelFile:
        arrays = {
            f"{field.name}{depth}": layer.astype(np.float32)
            for field in fields(self)
            for depth, layer in enumerate(getattr(self, field.name).layers)
        }
        return ModelFile(KIND, arrays=arrays)


@cache
def shipped() -> Networks:
    return Networks.from_model(load_model(SHIPPED_MODEL))
