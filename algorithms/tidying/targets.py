"""Where a connector's end meets the figure that it points at."""

import cmath
import math
from collections.abc import Iterator, Sequence

import numpy as np

from algorithms.geometry import cross, dot, intersection, unit
from algorithms.grammar.paths import ends_of, lines_through
from algorithms.shapes import Circle, Ellipse, Geometry, Line
from algorithms.tidying.figures import is_closed
from algorithms.tidying.layout import Figure

REACH, LEAST_REACH = 0.2, 14.0  # of the figure's size, and pixels
MAX_GROWTH, MAX_STRETCH = 0.75, 0.45  # of the connector's length: straight on, and any other way
POINTED = ("diamond", "triangle")  # connectors are drawn to their vertices
_SHARES = np.linspace(0, 1, 49)


def meeting_place(
    end: complex, heading: complex, length: float, figures: Sequence[Figure], keep_heading: bool
) -> tuple[complex, Figure] | None:
    """A place on the nearest figure within reach, by preference straight ahead or behind."""
    found = []
    for figure in figures:
        share = REACH if is_closed(figure.geometry) else 0.0
        reach = max(share * figure.box.size, LEAST_REACH)
        places = [
            (place, penalty)
            for place, penalty in _places(end, heading, figure)
            if abs(place - end) <= min(reach, length * _leeway(place - end, heading))
        ]
        gap = min((abs(place - end) for place, _ in places), default=0.0)
        for place, penalty in places:
            turns = keep_heading and abs(cross(heading, place - end)) > 1e-6
            found.append(((turns, gap, abs(place - end) * penalty), place, figure))
    return min(found, key=lambda entry: entry[0])[1:] if found else None


def _leeway(shift: complex, heading: complex) -> float:
    return MAX_GROWTH if dot(heading, shift) > 0.99 * abs(shift) else MAX_STRETCH


def _places(end: complex, heading: complex, figure: Figure) -> Iterator[tuple[complex, float]]:
    """Each with a factor on its distance, which says how welcome it is."""
    for piece in figure.geometry:
        yield from ((place, 1.0) for place in _crossings(end, heading, piece))
        if isinstance(piece, Line):
            start, stop = ends_of(piece)
            welcome = 0.6 if figure.name in POINTED else 2.0
            yield from ((start, welcome), (stop, welcome))
        else:
            points = piece.at(_SHARES)
            yield points.item(np.abs(points - end).argmin()), 2.5


def _crossings(point: complex, heading: complex, piece: Geometry) -> list[complex]:
    """Where the endless line through the point crosses a piece."""
    if isinstance(piece, Circle):
        piece = Ellipse(piece.center, piece.radius, piece.radius, 0.0)
    if isinstance(piece, Ellipse):
        return _ellipse_crossings(point, heading, piece)
    if not isinstance(piece, Line):
        chords = lines_through(piece.at(_SHARES).tolist())
        return [place for chord in chords for place in _crossings(point, heading, chord)]
    start, stop = ends_of(piece)
    along = unit(stop - start)
    place = intersection(point, heading, start, along)
    on_it = place is not None and -1e-6 <= dot(along, place - start) <= abs(stop - start) + 1e-6
    return [place] if place is not None and on_it and abs(cross(heading, along)) > 0.25 else []


def _ellipse_crossings(point: complex, heading: complex, ellipse: Ellipse) -> list[complex]:
    if min(ellipse.radius_x, ellipse.radius_y) <= 0:
        return []

    def on_unit_circle(vector: complex) -> complex:
        upright = vector * cmath.rect(1, -ellipse.rotation)
        return complex(upright.real / ellipse.radius_x, upright.imag / ellipse.radius_y)

    start, step = on_unit_circle(point - complex(*ellipse.center)), on_unit_circle(heading)
    room = abs(step) ** 2 - cross(step, start) ** 2
    roots = (-math.sqrt(room), math.sqrt(room)) if room >= 0 else ()
    return [point + heading * (root - dot(step, start)) / abs(step) ** 2 for root in roots]
