"""Makes one figure true to itself, before it is set among others."""

import cmath
import math
import re
from dataclasses import replace

import numpy as np

from algorithms.figures.paths import (
    JOINED,
    Path,
    between,
    ends_of,
    is_closed,
    lines_through,
    moved,
    runs,
    vertices,
)
from algorithms.figures.traced import Traced
from algorithms.geometry import dot, unit
from algorithms.shapes import Arc, Ellipse, Line
from algorithms.tidying.directions import EQUAL, LEVEL, off_square, snapped, squared_up

REGULAR = 0.07  # of the radius: how far a vertex may be from a regular figure's
NODE_LEVEL = math.radians(12)  # a diagram's node is never meant to lean so little
SYMBOL_REACH = 0.12  # of a symbol's frame: how far one of its lines reaches for a corner or a side
# The pieces of each figure whose fit is exact already, by the first letters of their types.
EXACT = {
    **dict.fromkeys(("square", "rectangle", "diamond"), "llll"),
    "circle": "c",
    "ellipse": "e",
    "rounded-rectangle": "(l?a){4}",
    "cylinder": "elccl",
}


def trued(name: str, geometry: Path, is_node: bool) -> Path:
    """A figure that is exact already is only turned level. A symbol is made true part by part."""
    if is_exact(name, geometry):
        return _levelled(name, geometry, NODE_LEVEL if is_node else LEVEL)
    paths = [trued_path(path) for path in runs(geometry)]
    if len(paths) > 1 and (frame := next(filter(is_closed, paths), None)):
        paths = [
            _spanning(path, frame) if isinstance(path[0], Line) and len(path) == 1 else path
            for path in paths
        ]
    return tuple(piece for path in paths for piece in path)


def trued_path(path: Path, level: float = LEVEL) -> Path:
    if isinstance(path[0], Ellipse) and len(path) == 1:
        return _levelled("ellipse", path, level)
    points = vertices(path)
    if not all(isinstance(piece, Line) for piece in path):
        return _mixed(path, points, level) if len(path) > 1 else path
    if len(path) < 3 or not is_closed(path):
        return lines_through(squared_up(points, level))
    ring = points[:-1]
    if len(ring) != 4 and (regular := _regular(ring)):
        ring = regular
    else:
        ring = squared_up([*ring, ring[0]])[:-1]
        ring = _isosceles(ring) if len(ring) == 3 else ring
    return lines_through([*ring, ring[0]])


def is_exact(name: str, geometry: Path) -> bool:
    """Whether it is such a figure as its fit makes, and not a user's symbol of the same name."""
    pieces = "".join(piece.type[0] for piece in geometry)
    return name in EXACT and re.fullmatch(EXACT[name], pieces) is not None


def bearing(name: str, geometry: Path) -> complex:
    """The direction of one of a figure's axes."""
    first = geometry[0]
    if isinstance(first, Ellipse | Arc):
        return cmath.rect(1, first.rotation if isinstance(first, Ellipse) else first.start_angle)
    return unit(ends_of(geometry[name == "diamond"])[1] - ends_of(first)[0])


def _levelled(name: str, geometry: Path, slack: float) -> Path:
    first, turn = geometry[0], off_square(bearing(name, geometry))
    if name == "ellipse" and isinstance(first, Ellipse):  # the rounder, the less its axis means
        slack *= 1 + (first.radius_y / (first.radius_x + JOINED)) ** 2
        level = round((first.rotation + turn) / (math.pi / 2)) * math.pi / 2
        return (replace(first, rotation=level),) if abs(turn) < slack else geometry
    if not JOINED < abs(turn) < slack:
        return geometry
    center, spin = Traced(geometry).box.center, cmath.rect(1, turn)
    return moved(geometry, spin, center - center * spin)


def _spanning(line: Path, frame: Path) -> Path:
    outline, ends = Traced(frame), vertices(line)
    reach = SYMBOL_REACH * outline.box.size
    corners = [ends_of(side)[0] for side in frame if isinstance(side, Line)]

    def landed(end: complex, other: complex) -> complex:
        places = [min(corners, key=lambda corner: abs(corner - end))] if corners else []
        places.append(outline.crossing(end, unit(end - other)) or end)
        return next((place for place in places if abs(place - end) < reach), end)

    return lines_through([landed(*ends), landed(*ends[::-1])])


def _regular(ring: list[complex]) -> list[complex] | None:
    """A regular polygon is one harmonic of its vertices, and a star's outline is two."""
    count, center = len(ring), sum(ring) / len(ring)
    spectrum = np.fft.fft(np.array(ring) - center) / count
    step = int(np.abs(spectrum).argmax())
    spin = np.exp(2j * np.pi * step * np.arange(count) / count)
    first = complex(spectrum[step])
    swell = 0.0
    if count >= 8 and count % 2 == 0:
        swell = (spectrum[(step + count // 2) % count] / (first + JOINED)).real
        swell *= abs(swell) > 2 * REGULAR
    ideal = first * spin * (1 + swell * (-1) ** np.arange(count))
    if np.abs(ideal + center - ring).max() >= REGULAR * abs(first) * (1 + abs(swell)):
        return None
    # A star stands on its points, and a polygon on a side.
    bearings = ideal if swell else ideal - np.roll(ideal, 1)
    turns = [off_square(bearing) for bearing in bearings.tolist()]
    level = [
        t
        for t, b in zip(turns, bearings, strict=True)
        if (abs(b.real) > abs(b.imag)) != bool(swell)
    ]
    turn = next(
        (t for t in (min(level or turns, key=abs), min(turns, key=abs)) if abs(t) < LEVEL), 0
    )
    tidy: list[complex] = (center + ideal * cmath.rect(1, turn)).tolist()
    return tidy


def _isosceles(ring: list[complex]) -> list[complex]:
    """An apex that is nearly over the middle of its base goes there, unless that spoils a side."""
    for place in range(3):
        apex, a, b = ring[place], ring[place - 2], ring[place - 1]
        base = unit(b - a)
        lean = dot(base, apex - (a + b) / 2)
        fixed = any(abs(off_square(apex - foot)) < JOINED for foot in (a, b))
        if abs(lean) < EQUAL * min(abs(b - a), abs(apex - a)) and not fixed:
            return [vertex - lean * base if vertex == apex else vertex for vertex in ring]
    return ring


def _mixed(path: Path, points: list[complex], level: float) -> Path:
    """Its straight pieces are levelled, and the curved ones follow their ends."""
    for place, piece in enumerate(path):
        if isinstance(piece, Line):
            edge = points[place + 1] - points[place]
            way = snapped(edge, level=level)
            points[place + 1] = points[place] + way * dot(way, edge)
    if is_closed(path):
        points[0] = points[-1]
    return tuple(between(piece, *points[place : place + 2]) for place, piece in enumerate(path))
