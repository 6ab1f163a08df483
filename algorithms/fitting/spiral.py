"""Archimedean spirals."""

import numpy as np

from algorithms.fitting.fit import Fit, least_squares, winding
from algorithms.geometry import Points, centroid, root_mean_square, unwrapped_angles
from algorithms.shapes import Spiral, xy


def fit_spiral(points: Points) -> Fit[Spiral]:
    """Finds the centre from the pen's heading, then fits the radius against the angle about it."""
    middle = centroid(points)
    offsets, ones = points - middle, np.ones(len(points))
    # The centroid often lies outside the innermost turn, where angles about it would mislead.
    heading = winding(offsets)
    spin = np.exp(1j * heading)
    center = least_squares(np.array([ones, spin, spin * heading]), offsets).item(0)

    spokes = offsets - center
    angle = unwrapped_angles(spokes)
    turned, radii = angle - angle[0], np.abs(spokes)
    terms = np.array([ones, turned])
    weights = least_squares(terms, radii)
    (radius, growth), sweep = weights.tolist(), turned.item(-1)
    first, last = max(radius, 0.0), max(radius + growth * sweep, 0.0)
    spiral = Spiral(xy(middle + center), first, last, angle.item(0), sweep)
    return Fit(spiral, root_mean_square(radii - weights @ terms))
