"""Straight lines, by total least squares."""

import cmath
import math

import numpy as np

from algorithms.fitting.fit import Fit
from algorithms.geometry import Points, dot, unit
from algorithms.shapes import Line, xy


class LineSums:
    """Prefix sums over a path, which make the line fit of any stretch of it constant-time."""

    def __init__(self, points: Points) -> None:
        self._origin: complex = points.item(0)
        moments = np.zeros((3, len(points) + 1), dtype=np.complex128)
        offsets = np.subtract(points, self._origin, out=moments[0, 1:])
        np.multiply(offsets, offsets, out=moments[1, 1:])
        np.multiply(offsets, offsets.conj(), out=moments[2, 1:])
        self._sums = np.add.accumulate(moments, axis=1).T
        self._points = points

    def axis(self, start: int, end: int) -> tuple[complex, complex, float]:
        """The best line over points `start` to `end`: centroid, unit direction of travel, error."""
        count = end - start + 1
        mean, square, norm = ((self._sums[end + 1] - self._sums[start]) / count).tolist()
        # Squaring a complex offset doubles its angle, so opposite offsets add up along the axis.
        lean = square - mean * mean
        spread = norm.real - abs(mean) ** 2
        direction = unit(cmath.sqrt(lean))
        if dot(direction, self._points.item(end) - self._points.item(start)) < 0:
            direction = -direction
        return self._origin + mean, direction, math.sqrt(max(spread - abs(lean), 0.0) / 2)


def fit_line(points: Points) -> Fit[Line]:
    """The line that the points lie closest to, as long as their reach along it."""
    center, direction, error = LineSums(points).axis(0, len(points) - 1)
    along = ((points - center) * direction.conjugate()).real
    start, end = center + direction * along.min(), center + direction * along.max()
    return Fit(Line(xy(start), xy(end)), error)
