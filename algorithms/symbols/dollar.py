"""The $1 recogniser (Wobbrock, Wilson and Li, 2007): gestures compared point for point."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from algorithms.geometry import TINY, box_size, centroid, evenly_spaced, unit
from algorithms.ink import Stroke
from algorithms.symbols.recognizer import joined
from algorithms.symbols.templates import TemplateMatcher

POINTS = 64
MAX_TURN = math.radians(45)
# Stretching a line to a square would only magnify its wobble, so no side counts as less than
# this share of the other.
THINNEST = 0.3


class DollarRecognizer(TemplateMatcher):
    """Ignores size, stretch and rotation. The start and the way round matter."""

    kind = "dollar"
    doubtful_distance = 0.17  # in sides of the square

    @staticmethod
    def describe(strokes: Sequence[Stroke]) -> NDArray[np.complex64]:
        """Resampled, turned so that it starts to the right of its centroid, and made square."""
        points = evenly_spaced(joined(strokes) - complex(strokes[0].x[0], strokes[0].y[0]), POINTS)
        points = points - centroid(points)
        points = points * unit(points.item(0)).conjugate()
        box = box_size(points)
        least = THINNEST * max(box.real, box.imag) + TINY
        square = points.real / max(box.real, least) + 1j * points.imag / max(box.imag, least)
        return np.asarray(square, dtype=np.complex64)

    @staticmethod
    def distances(drawn: NDArray[Any], templates: NDArray[Any]) -> NDArray[Any]:
        """The mean gap between matching points, at the best angle for each template.

        The paper searches for that angle. Least squares gives it in one step.
        """
        angles = np.angle(drawn.conj() @ templates).clip(-MAX_TURN, MAX_TURN)
        turned = np.outer(drawn, np.exp(1j * angles))
        return np.asarray(np.abs(turned - templates).mean(axis=0))
