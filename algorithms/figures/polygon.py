"""Convex polygons, from ink in any order."""

import math

import numpy as np

from algorithms.figures.paths import Path, lines_through
from algorithms.geometry import TINY, Points, cross, intersection, unit
from algorithms.readings.quadrilaterals import true_diamond, true_rectangle

DIRECTIONS = np.exp(-1j * np.arange(48) * (math.tau / 48))
REFINEMENTS = 3
THIN = math.radians(35)
CORNER = 0.1  # of a side, at each end: ink there rounds the corner, and says little of the side


def fit_polygon(name: str, sides: int, points: Points) -> list[tuple[str, Path]]:
    if not (ring := _ring(points, sides)):
        return []
    rings = [(name, ring)]
    if name == "diamond":  # a lopsided one is a diamond still
        rings.insert(0, (name, true_diamond(ring)))
    elif name == "rectangle":
        rings = list(
            dict([true_rectangle(ring), true_rectangle(ring, may_be_square=False)]).items()
        )
    return [(name, lines_through([*ring, ring[0]])) for name, ring in rings]


def _ring(points: Points, sides: int) -> list[complex]:
    hull: list[complex] = points[(points[:, None] * DIRECTIONS).real.argmax(axis=0)].tolist()
    ring = list(dict.fromkeys(hull))

    def area(i: int) -> float:
        return abs(cross(ring[i] - ring[i - 1], ring[(i + 1) % len(ring)] - ring[i]))

    areas = [area(i) for i in range(len(ring))]
    while len(ring) > sides:  # the vertex that is missed least goes
        least = areas.index(min(areas))
        del ring[least], areas[least]
        for i in (least - 1, least % len(ring)):
            areas[i] = area(i)
    if len(ring) < sides:
        return []
    for _ in range(REFINEMENTS):
        ring = _refined(points, ring)
    return [_on_the_ink(ring[i - 2], ring[i - 1], ring[i], points) for i in range(len(ring))]


def _on_the_ink(before: complex, vertex: complex, after: complex, points: Points) -> complex:
    """Two sides of a thin wedge cross far beyond where the pen turned."""
    out = unit(vertex - before) + unit(vertex - after)
    if abs(out) < 2 * math.cos(THIN / 2):
        return vertex
    return vertex + unit(out) * min(0.0, float(((points - vertex) / unit(out)).real.max()))


def _refined(points: Points, ring: list[complex]) -> list[complex]:
    """Each side is fitted to the ink that is nearest to it."""
    starts = np.array(ring)
    edges = np.array([*ring[1:], ring[0]]) - starts + TINY
    seen = (points[:, None] - starts) / edges
    gaps = np.abs((seen - seen.real.clip(0, 1)) * edges)
    weights = (gaps == gaps.min(axis=1, keepdims=True)) * (np.abs(seen.real - 0.5) < 0.5 - CORNER)
    counts = weights.sum(axis=0)
    offsets = points - ring[0]
    means = offsets @ weights / (counts + TINY)
    leans = np.sqrt(offsets**2 @ weights - counts * means**2)
    axes = [
        (ring[0] + mean, unit(lean)) if count > 2 else (start, unit(edge))
        for mean, lean, count, start, edge in zip(
            means.tolist(), leans.tolist(), counts.tolist(), ring, edges.tolist(), strict=True
        )
    ]
    reach = 0.35 * np.abs(edges).max()
    crossings = (intersection(*axes[i - 1], *axes[i]) for i in range(len(ring)))
    return [
        new if new is not None and abs(new - old) < reach else old
        for new, old in zip(crossings, ring, strict=True)
    ]
