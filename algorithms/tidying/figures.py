"""Makes one figure true to itself, before it is set among others."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from algorithms.geometry import cross, dot, unit
from algorithms.grammar.paths import Path, between, ends_of, lines_through, vertices
from algorithms.shapes import Circle, Ellipse, Geometry, Line
from algorithms.tidying.directions import EQUAL, LEVEL, off_square, snapped, squared_up

CLOSING_GAP = 0.12  # of the figure's size
REGULAR = 0.1  # of the radius: how far a vertex may be from a regular figure's
BOX_LEVEL = math.radians(14)  # a closed figure is seldom meant to lean so little
JOINED = 1e-6


def runs(geometry: Sequence[Geometry], stop_when_closed: bool = True) -> list[Path]:
    """The geometry as paths of pieces that join end to end."""
    found: list[Path] = []
    for piece in geometry:
        joins = found and abs(ends_of(found[-1][-1])[1] - ends_of(piece)[0]) < JOINED
        if joins and not (stop_when_closed and is_closed(found[-1])):
            found[-1] += (piece,)
        else:
            found.append((piece,))
    return found


def is_closed(path: Path) -> bool:
    return abs(ends_of(path[0])[0] - ends_of(path[-1])[1]) < JOINED


def trued(name: str, path: Path, references: Sequence[complex] = ()) -> Path:
    """`references` are the directions of nearby lines."""
    if isinstance(path[0], Ellipse):
        return (_ellipse(path[0]),)
    points = vertices(path)
    if len(path) > 1 and abs(points[0] - points[-1]) < CLOSING_GAP * _size(points):
        points[0] = points[-1] = (points[0] + points[-1]) / 2
    if not all(isinstance(piece, Line) for piece in path):
        return _mixed(path, points)
    if len(path) < 3 or points[0] != points[-1]:
        return lines_through(squared_up(points, references))
    return lines_through(_polygon(name, points[:-1]))


def _polygon(name: str, ring: list[complex]) -> list[complex]:
    """The tidy vertices, with the first repeated."""
    if len(ring) == 4 and name in ("square", "rectangle"):
        ring = _rectangle(ring, name == "square")
    elif len(ring) == 4 and name == "diamond":
        ring = _diamond(ring)
    elif len(ring) != 4 and (regular := _regular(ring)):
        ring = regular
    elif len(ring) == 3:
        ring = _isosceles(squared_up([*ring, ring[0]])[:-1])
    else:
        return squared_up([*ring, ring[0]])
    return [*ring, ring[0]]


def _ellipse(ellipse: Ellipse) -> Ellipse:
    # The rounder it is, the less its axis means.
    slack = BOX_LEVEL * (1 + (ellipse.radius_y / (ellipse.radius_x + JOINED)) ** 2)
    quarters = round(ellipse.rotation / (math.pi / 2))
    if abs(ellipse.rotation - quarters * math.pi / 2) < slack:
        return replace(ellipse, rotation=quarters % 2 * math.pi / 2)
    return ellipse


def _axes(first: complex, second: complex) -> tuple[complex, complex]:
    """Two square unit directions near these, level and upright if they nearly are."""
    quarter = 1j if cross(first, second) > 0 else -1j
    axis = unit(first + second / quarter)
    if abs(turn := off_square(axis)) < BOX_LEVEL:
        axis = snapped(axis * cmath.rect(1, turn))
    return axis, axis * quarter


def _rectangle(ring: list[complex], square: bool) -> list[complex]:
    a, b, c, d = ring
    along, across = (b - a + c - d) / 4, (c - b + d - a) / 4
    lengths = [(abs(along) + abs(across)) / 2] * 2 if square else [abs(along), abs(across)]
    along, across = (
        axis * length for axis, length in zip(_axes(along, across), lengths, strict=True)
    )
    center = sum(ring) / 4
    return [center + (i * along + j * across) for i, j in ((-1, -1), (1, -1), (1, 1), (-1, 1))]


def _diamond(ring: list[complex]) -> list[complex]:
    halves = [(ring[0] - ring[2]) / 2, (ring[1] - ring[3]) / 2]
    lengths = [abs(half) for half in halves]
    if min(lengths) > (1 - EQUAL) * max(lengths):
        lengths = [sum(lengths) / 2] * 2
    first, second = (axis * length for axis, length in zip(_axes(*halves), lengths, strict=True))
    center = sum(ring) / 4
    return [center + first, center + second, center - first, center - second]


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
        if abs(lean) < EQUAL * abs(b - a) and not fixed:
            return [vertex - lean * base if vertex == apex else vertex for vertex in ring]
    return ring


def _mixed(path: Path, points: list[complex]) -> Path:
    """Its straight pieces are levelled, and the curved ones follow their ends."""
    if isinstance(path[0], Circle):
        return path
    closed = points[0] == points[-1]
    for place, piece in enumerate(path):
        if isinstance(piece, Line):
            edge = points[place + 1] - points[place]
            points[place + 1] = points[place] + snapped(edge) * dot(snapped(edge), edge)
    if closed:
        points[0] = points[-1]
    return tuple(between(piece, *points[place : place + 2]) for place, piece in enumerate(path))


def _size(points: Sequence[complex]) -> float:
    return max(abs(point - points[0]) for point in points)
