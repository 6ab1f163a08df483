"""Fits and names the closed shape that an outline forms."""

import cmath
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from algorithms.fitting import fit_circle, fit_ellipse
from algorithms.geometry import TINY, Points, cross, dot, evenly_spaced, intersection, unit
from algorithms.grammar.outlines import FORMS, Outline
from algorithms.grammar.paths import lines_through, vertices
from algorithms.grammar.sheet import Sheet, distances_to_path, projections
from algorithms.grammar.single import own_readings, page_shape
from algorithms.results import PageShape, ShapeReading, StrokeResult

SIDES = {
    "triangle": 3,
    "rectangle": 4,
    "diamond": 4,
    "quadrilateral": 4,
    "pentagon": 5,
    "hexagon": 6,
}
FAMILY = {"square": "rectangle", "circle": "ellipse"}
EVEN_ASPECT = 1.18  # a rectangle or an ellipse within this is a square or a circle
OFFERED_ASPECT = 1.6  # within this, the other of the two is offered too
MAX_MISS = 0.25  # of the size, from a fitted vertex to the ink
LEAST_OFFERED = 0.03
RECOGNIZER_SAY = 0.35  # the power to which a lone stroke's own readings weigh on its form


def closed_shape(sheet: Sheet, outline: Outline, results: Sequence[StrokeResult]) -> PageShape:
    own = own_readings(results[outline.strokes[0]]) if len(outline.strokes) == 1 else []
    odds = outline.odds * [_support(own, form) ** RECOGNIZER_SAY for form in FORMS]
    odds *= outline.confidence / odds.sum()
    ink = _even_ink(sheet, outline.strokes)
    best, *others = np.argsort(-odds)[:3].tolist()
    places = [best, *(place for place in others if odds[place] >= LEAST_OFFERED)]
    readings = [r for place in places for r in _readings(ink, FORMS[place], odds.item(place))]
    names, doubt = {reading.shape for reading in readings}, 1 - outline.confidence
    readings += [replace(r, confidence=r.confidence * doubt) for r in own if r.shape not in names]
    return page_shape(outline.strokes, readings)


def follows_ink(sheet: Sheet, shape: PageShape) -> bool:
    """False where a fit has run away from the strokes, as a diamond does from a sliver."""
    corners = np.array(vertices(shape.geometry))
    misses = distances_to_path(corners, sheet.points[list(shape.strokes)]).min(axis=0)
    return bool(misses.max() < MAX_MISS * sheet.box_of(shape.strokes).size)


def fit_polygon(ink: Points, sides: int) -> list[complex]:
    """The convex ring with this many sides that the ink follows."""
    ring = _hull_corners(ink, sides)
    for _ in range(2):
        ring = _refitted(ink, ring)
    return ring


def _support(own: Sequence[ShapeReading], form: str) -> float:
    return 0.03 + sum(r.confidence for r in own if FAMILY.get(r.shape, r.shape) == form)


def _even_ink(sheet: Sheet, strokes: Sequence[int]) -> Points:
    lengths = sheet.lengths[list(strokes)]
    counts = (96 * lengths / lengths.sum()).astype(int) + 2
    pairs = zip(strokes, counts.tolist(), strict=True)
    return np.concatenate([evenly_spaced(sheet.points[stroke], count) for stroke, count in pairs])


def _readings(ink: Points, form: str, confidence: float) -> list[ShapeReading]:
    if form == "ellipse":
        ellipse = fit_ellipse(ink).shape
        aspect = ellipse.radius_x / (ellipse.radius_y + TINY)
        even = ShapeReading("circle", confidence, (fit_circle(ink).shape,))
        return _even_or_not(even, ShapeReading(form, confidence, (ellipse,)), aspect)
    ring = fit_polygon(ink, SIDES.get(form) or _many_sides(ink))
    if form == "rectangle":
        return _rectangles(ring, confidence)
    if form == "diamond":
        a, b, c, d = ring
        center, (first, second) = sum(ring) / 4, _squared((a - c) / 2, (b - d) / 2)
        ring = [center + first, center + second, center - first, center - second]
    return [ShapeReading(form, confidence, lines_through([*ring, ring[0]]))]


def _rectangles(ring: list[complex], confidence: float) -> list[ShapeReading]:
    a, b, c, d = ring
    along, across = _squared((b - a + c - d) / 2, (c - b + d - a) / 2)

    def reading(name: str, along: complex, across: complex) -> ShapeReading:
        start = (a + b + c + d) / 4 - (along + across) / 2
        corners = [start, start + along, start + along + across, start + across, start]
        return ShapeReading(name, confidence, lines_through(corners))

    short, long = sorted((abs(along), abs(across)))
    square = reading("square", unit(along) * (short + long) / 2, unit(across) * (short + long) / 2)
    return _even_or_not(square, reading("rectangle", along, across), long / (short + TINY))


def _even_or_not(even: ShapeReading, uneven: ShapeReading, aspect: float) -> list[ShapeReading]:
    if aspect > OFFERED_ASPECT:
        return [uneven]
    first, second = (even, uneven) if aspect < EVEN_ASPECT else (uneven, even)
    return [first, replace(second, confidence=min(second.confidence, 1 - first.confidence))]


def _squared(first: complex, second: complex) -> tuple[complex, complex]:
    """Both turned to meet at a right angle, the longer one less."""
    quarter = 1j if cross(first, second) > 0 else -1j
    axis = unit(first * abs(first) + second * abs(second) / quarter)
    return axis * dot(axis, first), axis * quarter * dot(axis * quarter, second)


def _many_sides(ink: Points) -> int:
    """The strongest harmonic of the outline's radius, above a hexagon's."""
    spokes = ink - ink.mean()
    radii, bearings = np.abs(spokes), np.angle(spokes)
    return max(range(7, 11), key=lambda n: abs((radii - radii.mean()) @ np.exp(1j * n * bearings)))


def _hull_corners(ink: Points, count: int) -> list[complex]:
    """The convex hull, less the vertices that add least to its area."""
    ring: list[complex] = ink[projections(ink, 24).argmax(axis=1)].tolist()
    ring = list(dict.fromkeys(ring))
    ring += ring[-1:] * (count - len(ring))
    while len(ring) > count:
        triples = zip(ring[-1:] + ring[:-1], ring, ring[1:] + ring[:1], strict=True)
        areas = [abs(cross(b - a, c - b)) for a, b, c in triples]
        del ring[areas.index(min(areas))]
    return ring


def _refitted(ink: Points, ring: list[complex]) -> list[complex]:
    """Each side moved onto the ink that is nearest to it, away from the rounded corners."""
    starts = np.array(ring)
    sides = np.roll(starts, -1) - starts
    local = (ink[:, None] - starts) / (sides + TINY)
    misses = np.abs(local - local.real.clip(0, 1)) * np.abs(sides)
    owned = (misses == misses.min(axis=1, keepdims=True)) & (np.abs(local.real - 0.5) < 0.42)
    counts = owned.sum(axis=0)
    centers = np.where(counts > 2, (ink @ owned) / np.maximum(counts, 1), starts + sides / 2)
    # A little of the side itself steadies a fit to very little ink.
    spreads = ((ink[:, None] - centers) ** 2 * owned).sum(axis=0) + 0.05 * sides**2
    axes = [
        (center, unit(cmath.sqrt(spread)))
        for center, spread in zip(centers.tolist(), spreads.tolist(), strict=True)
    ]
    reach = 0.4 * float(np.abs(sides).mean())
    crossings = (intersection(*axes[i - 1], *axes[i]) for i in range(len(ring)))
    return [
        new if new is not None and abs(new - old) < reach else old
        for old, new in zip(ring, crossings, strict=True)
    ]
