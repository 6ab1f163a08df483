"""Rectangles with round corners. A pill is one whose corners meet."""

import math
from dataclasses import dataclass

import numpy as np

from algorithms.figures.paths import JOINED, Path, moved
from algorithms.fitting.fit import least_squares
from algorithms.geometry import Points, box_center, box_size, centroid, unit
from algorithms.shapes import Arc, Geometry, Line, xy

PILL = 0.8  # of the largest radius that fits; a larger one was meant to be that
REFINEMENTS = 5


@dataclass(frozen=True)
class RoundedRectangle:
    center: complex
    half: complex  # half its width and half its height
    radius: float
    axis: complex = 1  # the direction of its width

    def geometry(self) -> Path:
        largest = min(self.half.real, self.half.imag)
        radius = largest if self.radius > PILL * largest else self.radius
        inner = self.half - radius * (1 + 1j)
        centers = (inner, -inner.conjugate(), -inner, inner.conjugate())
        pieces: list[Geometry] = []
        for quarter, center in enumerate(centers):
            before, out = centers[quarter - 1], radius * 1j**quarter
            if abs(center - before) > JOINED:
                pieces.append(Line(xy(before + out), xy(center + out)))
            pieces.append(Arc(xy(center), radius, quarter * math.pi / 2, math.pi / 2))
        return moved(pieces, self.axis, self.center)


def fit_rounded(points: Points) -> list[tuple[str, Path]]:
    """Gauss-Newton on each point's distance from the outline."""
    steps = points[3:] - points[:-3]
    axis, middle = (
        unit(complex((steps**4 / (np.abs(steps) ** 4 + 1e-9)).sum()) ** 0.25),
        centroid(points),
    )
    seen = (points - middle) / axis
    center, half = middle + axis * box_center(seen), box_size(seen) / 2 + 1e-3 * (1 + 1j)
    radius = 0.6 * min(half.real, half.imag)
    for _ in range(REFINEMENTS):
        seen = (points - center) / axis
        x, y = np.abs(seen.real) - half.real + radius, np.abs(seen.imag) - half.imag + radius
        normals = np.where((x > 0) & (y > 0), x + 1j * y, np.where(x > y, 1, 1j))
        normals /= np.abs(normals)
        misses = normals.real * x + normals.imag * y - radius
        out = np.copysign(normals.real, seen.real) + 1j * np.copysign(normals.imag, seen.imag)
        turning = (out.conj() * 1j * seen).real
        slopes = np.array(
            [
                out.real,
                out.imag,
                normals.real,
                normals.imag,
                1 - normals.real - normals.imag,
                turning,
            ]
        )
        dx, dy, wider, taller, rounder, turn = least_squares(slopes, misses).tolist()
        center, axis = center + axis * complex(dx, dy), axis * unit(complex(1, turn))
        half = complex(max(half.real + wider, 1e-3), max(half.imag + taller, 1e-3))
        largest = min(half.real, half.imag)
        radius = min(max(radius + rounder, 0.15 * largest), largest)
    return [("rounded-rectangle", RoundedRectangle(center, half, radius, axis).geometry())]
