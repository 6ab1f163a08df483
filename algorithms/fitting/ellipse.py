"""Ellipses at any angle."""

import cmath
import math

import numpy as np

from algorithms.fitting.fit import Fit, least_squares
from algorithms.geometry import TINY, Points, centroid, root_mean_square, unit
from algorithms.shapes import Ellipse, xy

# People's circles are seldom flatter than this, and their ellipses seldom rounder.
CIRCLE_RATIO = 0.785
# A conic more squashed than this, after the ink is stretched round, is open or runs far off it.
MAX_SQUASH = 0.8


def fit_ellipse(points: Points) -> Fit[Ellipse]:
    """An algebraic conic fit, solved where the ink is round so that thin ellipses stay exact."""
    middle = centroid(points)
    offsets = points - middle
    axis = unit(cmath.sqrt(complex(offsets @ offsets)))
    upright = offsets * axis.conjugate()
    width = root_mean_square(upright.real) + TINY
    height = max(root_mean_square(upright.imag), width * 1e-6)
    center, first, second = _fit_round(upright.real / width + 1j * (upright.imag / height))

    def restored(vector: complex) -> complex:
        return axis * complex(vector.real * width, vector.imag * height)

    ellipse = _from_conjugate_axes(middle + restored(center), restored(first), restored(second))
    return Fit(ellipse, _error(points, ellipse))


def _fit_round(points: Points) -> tuple[complex, complex, complex]:
    """The centre and both axes of the conic |z|² = Re(conj(squash) z² + conj(shift) z) + level."""
    squares = points * points
    terms = np.array([squares.real, squares.imag, points.real, points.imag, np.ones(len(points))])
    a, b, c, d, level = least_squares(terms, np.abs(squares)).tolist()
    squash, shift = complex(a, b), complex(c, d)
    if abs(squash) > MAX_SQUASH:
        return 0j, math.sqrt(2) + 0j, math.sqrt(2) * 1j  # the circle with the ink's own spread
    center = (shift + squash * shift.conjugate()) / (2 * (1 - abs(squash) ** 2))
    size = max(level + (shift.conjugate() * center).real / 2, TINY)
    axis = unit(cmath.sqrt(squash))
    major, minor = math.sqrt(size / (1 - abs(squash))), math.sqrt(size / (1 + abs(squash)))
    return center, axis * major, 1j * axis * minor


def _from_conjugate_axes(center: complex, first: complex, second: complex) -> Ellipse:
    # first cos t + second sin t is the sum of two circles that spin in opposite directions.
    forward, backward = (first - 1j * second) / 2, (first + 1j * second) / 2
    rotation = cmath.phase(forward * backward) / 2
    longer, shorter = abs(forward) + abs(backward), abs(abs(forward) - abs(backward))
    return Ellipse(xy(center), longer, shorter, rotation)


def _error(points: Points, ellipse: Ellipse) -> float:
    """Each point's distance, to first order: its radial miss over that miss's gradient."""
    upright = (points - complex(*ellipse.center)) * cmath.rect(1, -ellipse.rotation)
    radius_x, radius_y = ellipse.radius_x + TINY, ellipse.radius_y + TINY
    x, y = upright.real / radius_x, upright.imag / radius_y
    radial = np.hypot(x, y)
    misses = (radial - 1) * radial / (np.hypot(x / radius_x, y / radius_y) + TINY)
    return root_mean_square(misses)
