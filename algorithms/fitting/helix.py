"""Helixes as people draw them: loops that drift along a line."""

import numpy as np

from algorithms.fitting.fit import Fit, least_squares, winding
from algorithms.geometry import Floats, Points, centroid, root_mean_square, unwrapped_angles
from algorithms.shapes import Helix, xy

ROUNDS = 3
# Ink that hardly turns leaves drift and loop free to cancel each other, at any size.
MIN_SWEEP = 3.0


def fit_helix(points: Points) -> Fit[Helix]:
    """Alternates between the helix that suits each point's phase, and the phases that suit it."""
    middle = centroid(points)
    offsets = points - middle
    phase = winding(offsets)
    for remaining in range(ROUNDS - 1, -1, -1):
        phase = phase - phase[0]
        if abs(phase[-1]) < MIN_SWEEP:
            phase = np.linspace(0, MIN_SWEEP, len(points))
        terms = np.array([np.ones(len(points)), phase, np.cos(phase), np.sin(phase)])
        weights = least_squares(terms, offsets)
        start, drift, cos_axis, sin_axis = weights.tolist()
        if remaining:
            phase = _phases(offsets - start - drift * phase, cos_axis, sin_axis)
    first, sweep = middle + start, phase.item(-1)
    helix = Helix(xy(first), xy(first + drift * sweep), xy(cos_axis), xy(sin_axis), sweep)
    return Fit(helix, root_mean_square(np.abs(offsets - weights @ terms)))


def _phases(loop: Points, cos_axis: complex, sin_axis: complex) -> Floats:
    """How far round the ellipse of these axes each point is."""
    cosines = -(loop * sin_axis.conjugate()).imag
    sines = (loop * cos_axis.conjugate()).imag
    return unwrapped_angles(cosines + 1j * sines)
