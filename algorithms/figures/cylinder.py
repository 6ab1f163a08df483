"""Cylinders: a whole ellipse at one end, two walls, and half an ellipse at the other."""

import cmath
from dataclasses import dataclass
from operator import itemgetter

import numpy as np

from algorithms.figures.paths import Path, moved
from algorithms.fitting.fit import least_squares
from algorithms.geometry import Points, box_center, box_size, root_mean_square
from algorithms.shapes import Curve, Ellipse, Line, xy

QUARTER = 0.5523  # how far a cubic's controls reach, for it to follow a quarter of a circle
REFINEMENTS = 4
LEANS = (-0.16, -0.08, 0.08, 0.16)  # radians
UPRIGHT = 0.9  # a leaning fit must cut the error to this share


@dataclass(frozen=True)
class Cylinder:
    top: complex  # the middle of the whole ellipse
    radius: float
    height: float  # of a wall
    lid: float  # the lesser radius of the ellipse
    base: float  # the same, of the half ellipse
    axis: complex = 1  # the direction of its width

    def geometry(self) -> Path:
        r, foot, drop = self.radius, 1j * self.height, 1j * self.base
        left = [foot - r, foot - r + QUARTER * drop, foot + drop - QUARTER * r, foot + drop]
        right = [-point.conjugate() for point in reversed(left)]
        pieces = (
            Ellipse((0, 0), r, min(self.lid, r), 0),
            Line((-r, 0), xy(left[0])),
            Curve(tuple(map(xy, left))),
            Curve(tuple(map(xy, right))),
            Line(xy(right[-1]), (r, 0)),
        )
        return moved(pieces, self.axis, self.top)


def fit_cylinder(points: Points) -> list[tuple[str, Path]]:
    """Standing, lying either way, or upside down: whichever suits the ink."""
    error, best = min((_upright(points, axis) for axis in (1, 1j, -1j, -1)), key=itemgetter(0))
    leaning = [_upright(points, best.axis * cmath.rect(1, lean)) for lean in LEANS]
    return [("cylinder", min((error * UPRIGHT, best), *leaning, key=itemgetter(0))[1].geometry())]


def _upright(points: Points, axis: complex) -> tuple[float, Cylinder]:
    """Gives each point to the nearest wall or arc, and fits those again. The error comes first."""
    middle = box_center(points)
    seen = (points - middle) / axis
    x, y, half = seen.real, seen.imag, box_size(seen) / 2 + 1e-3 * (1 + 1j)
    left, right = -half.real, half.real
    inner = y[(np.abs(x) < 0.4 * half.real) & (np.abs(y) < 0.85 * half.imag)]
    lid = base = (float(np.median(inner)) + half.imag) / 2 if len(inner) else half.imag / 8
    top, foot = lid - half.imag, half.imag - base
    for _ in range(REFINEMENTS):
        radius = (right - left) / 2 + 1e-3
        bulge = np.sqrt(1 - ((x - left) / radius - 1).clip(-1, 1) ** 2)
        beyond = y - y.clip(top, foot)
        walls = [np.hypot(x - wall, beyond) for wall in (left, right)]
        arcs = [y - top + lid * bulge, y - top - lid * bulge, y - foot - base * bulge]
        gaps = np.abs([*walls, *arcs])
        part = gaps.argmin(axis=0)
        left, right = (
            float(x[part == i].mean()) if (part == i).any() else wall
            for i, wall in enumerate((left, right))
        )
        upper, lower, under = ((part == i).astype(np.float64) for i in (2, 3, 4))
        slopes = np.array([upper + lower, bulge * (lower - upper), under, bulge * under])
        misses = upper * arcs[0] + lower * arcs[1] + under * arcs[2]
        top, lid, foot, base = (
            least_squares(slopes, misses) + np.array([top, lid, foot, base])
        ).tolist()
        lid, base, foot = abs(lid), abs(base), max(foot, top + 1e-3)
    center = middle + axis * complex((left + right) / 2, top)
    fitted = Cylinder(center, abs(right - left) / 2, foot - top, lid, base, axis)
    return root_mean_square(gaps.min(axis=0)), fitted
