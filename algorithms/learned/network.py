"""The network: a small one-dimensional U-Net, written once for inference and for training."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from algorithms.geometry import Indices

# What it says of the whole stroke. A "bow" bends one way and a "round" closes: fits then choose
# between arc and curve, and between circle and ellipse.
FORMS = ("line", "bow", "round", "curve", "spiral", "helix", "polyline", "complex", "scribble")
TOO_FINE = "too fine"  # in place of a figure: it needs a closer look
FIGURES = (
    "none",
    "3 sides",
    "4 sides",
    "5 sides",
    "6 sides",
    "many sides",
    "star",
    "arrow",
    TOO_FINE,
)
# What it says of each point, after the odds that a corner is there.
INK_KINDS = ("straight", "curved", "hook")

WIDTHS = (32, 48, 64, 80)  # channels at full, half, quarter and eighth resolution
SUMMARY_WIDTH = 96
# OpenBLAS shares a product of 2**19 multiplications or more among threads. At this size that
# gains nothing, changes the last digits, and costs tens of milliseconds when the cores are busy.
ONE_THREAD_WORK = 2**19 - 1

Array = Any  # numpy or torch; the last two axes are points and channels
Weights = Mapping[str, NDArray[np.float32]]


class Layers(Protocol):
    """The few operations that the network needs from an array library."""

    def dense(self, name: str, x: Array, width: int) -> Array: ...

    def convolve(self, name: str, x: Array, width: int, dilation: int = 1) -> Array:
        """Three taps with zero padding."""

    def relu(self, x: Array) -> Array: ...

    def pool(self, x: Array) -> Array:
        """Each channel's mean, maximum and scaled sum, as a single point."""


def forward(layers: Layers, features: Array) -> tuple[Array, Array]:
    """Logits for each point (corner, `INK_KINDS`) and for the stroke (`FORMS`, `FIGURES`)."""

    def refine(name: str, x: Array, dilation: int = 1) -> Array:
        return x + layers.relu(layers.convolve(name, x, x.shape[-1], dilation))

    def regroup(x: Array, width: int) -> Array:
        return x.reshape(*x.shape[:-2], -1, width)

    x = layers.relu(layers.convolve("stem", features, WIDTHS[0]))
    skips = []
    for level, width in enumerate(WIDTHS[1:]):
        skips.append(x := refine(f"down{level}", x))
        x = layers.dense(f"halve{level}", regroup(x, 2 * x.shape[-1]), width)
    for dilation in (1, 2, 4):
        x = refine(f"middle{dilation}", x, dilation)

    # Every point hears how the whole stroke is drawn: a wobble in sloppy ink is a corner in neat.
    context = layers.relu(layers.dense("context", layers.pool(x), WIDTHS[-1]))
    x = refine("informed", x + context)
    for level in (2, 1, 0):
        x = regroup(layers.dense(f"double{level}", x, 2 * WIDTHS[level]), WIDTHS[level])
        x = refine(f"up{level}", x + skips[level])
        if level == 2:
            summary = layers.relu(layers.dense("summary", layers.pool(x), SUMMARY_WIDTH))
    stroke = layers.dense("stroke", summary, len(FORMS) + len(FIGURES))
    return layers.dense("points", x, 1 + len(INK_KINDS)), stroke[..., 0, :]


def polygon_figure(sides: int) -> str:
    """Which of `FIGURES` a polygon is."""
    return f"{sides} sides" if sides <= 6 else "many sides"


def sum_scale(count: int) -> float:
    """Turns a mean into a sum that can count corners, and stays in range on endless strokes."""
    return min(count, 64) / 32


class NumpyLayers:
    """Inference on one stroke. The weights already have their widths."""

    def __init__(self, weights: Weights) -> None:
        names = [name.removesuffix(".bias") for name in weights if name.endswith(".bias")]
        self._layers = {
            name: (weights[f"{name}.weight"], weights[f"{name}.bias"]) for name in names
        }

    def dense(self, name: str, x: Array, width: int) -> Array:
        weight, bias = self._layers[name]
        rows = ONE_THREAD_WORK // weight.size
        if len(x) <= rows:
            y = x.dot(weight)
        else:
            y = np.concatenate([x[i : i + rows].dot(weight) for i in range(0, len(x), rows)])
        y += bias
        return y

    def convolve(self, name: str, x: Array, width: int, dilation: int = 1) -> Array:
        taps = x.take(_taps(len(x), dilation), axis=0)
        taps[:dilation, 0] = taps[-dilation:, 2] = 0
        return self.dense(name, taps.reshape(len(x), -1), width)

    def relu(self, x: Array) -> Array:
        return np.maximum(x, _ZERO, out=x)

    def pool(self, x: Array) -> Array:
        mean = np.add.reduce(x) / len(x)
        return np.concatenate((mean, np.maximum.reduce(x), mean * sum_scale(len(x))))[None]


_ZERO = np.zeros((), dtype=np.float32)


@lru_cache(maxsize=256)
def _taps(count: int, dilation: int) -> Indices:
    return np.clip(np.arange(count)[:, None] + [-dilation, 0, dilation], 0, count - 1)
