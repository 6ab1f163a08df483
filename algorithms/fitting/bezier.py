"""Bézier curves that keep their end points."""

from functools import cache

import numpy as np

from algorithms.fitting.fit import Fit
from algorithms.geometry import TINY, Floats, Points, evenly_spaced, root_mean_square
from algorithms.shapes import Curve, bezier_basis, xy

# With a fixed number of points the solver for each degree can be prepared once.
SAMPLES = 48
EVEN_SHARES = np.linspace(0, 1, SAMPLES)


def fit_curve(
    points: Points,
    degree: int = 5,
    ends: tuple[complex, complex] | None = None,
    refinements: int = 0,
) -> Fit[Curve]:
    """The closest curve of `degree` between `ends`, by default the ink's own.

    The ink is first matched to the curve by path length. Each refinement slides those matches
    along the curve and fits again, which a low degree needs and a high one does not.
    """
    start, end = ends or (points.item(0), points.item(-1))
    target = evenly_spaced(points, SAMPLES) - start
    shares = EVEN_SHARES
    basis, slopes, solver = _even_matrices(degree)
    for remaining in range(refinements, -1, -1):
        controls = np.zeros(degree + 1, dtype=np.complex128)
        controls[-1] = end - start
        controls[1:-1] = solver @ (target - basis[:, -1] * controls[-1])
        tangents = slopes @ controls
        speeds = np.abs(tangents) + TINY
        misses = (target - basis @ controls) * tangents.conj() / speeds  # along and across
        if remaining:
            shares = np.clip(shares + misses.real / speeds, 0, 1)
            basis, slopes, solver = _matrices(degree, shares)
    # A small miss along the curve is only a slip of the match. A large one is ink left uncovered.
    slips = np.maximum(np.abs(misses.real) - speeds / 16, 0)
    error = root_mean_square(np.hypot(misses.imag, slips))
    return Fit(Curve(tuple(xy(control) for control in (controls + start).tolist())), error)


def _matrices(degree: int, shares: Floats) -> tuple[Points, Points, Points]:
    """From controls to points, from controls to tangents, and from points to inner controls."""
    basis = bezier_basis(degree, shares)
    slopes = degree * bezier_basis(degree - 1, shares) @ np.diff(np.eye(degree + 1), axis=0)
    solver = np.linalg.pinv(basis[:, 1:-1])
    return basis.astype(np.complex128), slopes.astype(np.complex128), solver.astype(np.complex128)


@cache
def _even_matrices(degree: int) -> tuple[Points, Points, Points]:
    return _matrices(degree, EVEN_SHARES)
