"""Small pictures of strokes, for the `gallery` macro."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from algorithms.geometry import TINY, box_center, box_size
from algorithms.ink import Stroke
from algorithms.shapes import XY, xy
from algorithms.signals import Trace

MOST_POINTS = 200
INK_SIZE = 84  # in a picture of 100 by 100


@dataclass(frozen=True)
class Thumbnail:
    caption: str
    detail: str
    points: str  # as an SVG polyline takes them
    labelled: tuple[XY, ...]
    found: tuple[XY, ...]


def thumbnail(
    stroke: Stroke,
    caption: str,
    detail: str,
    labelled: Sequence[int] = (),
    found: Sequence[int] = (),
) -> Thumbnail:
    """The stroke, with a ring on each labelled point and a dot on each found one."""
    points = Trace.of(stroke).points
    size = box_size(points)
    points = (points - box_center(points)) * (INK_SIZE / (max(size.real, size.imag) + TINY))
    points = (points + (50 + 50j)).round(1)
    marked = {0, *labelled, *found, len(points) - 1}
    shown = np.union1d(np.arange(0, len(points), len(points) // MOST_POINTS + 1), list(marked))
    return Thumbnail(
        caption,
        detail,
        " ".join(f"{point.real:g},{point.imag:g}" for point in points[shown].tolist()),
        tuple(xy(points[index]) for index in labelled),
        tuple(xy(points[index]) for index in found),
    )
