"""Geometry as a path: pieces that join end to end."""

import cmath
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from algorithms.geometry import turn_between, unit
from algorithms.shapes import Arc, Curve, Geometry, Line, xy

Path = tuple[Geometry, ...]
OPEN_PIECES = (Line, Arc, Curve)
STRAIGHT_ON = 0.3  # radians; two lines that turn less than this at a joint are one
_ENDS = np.array([0.0, 1.0])
_NEAR_END = np.array([0.85, 1.0])


def ends_of(piece: Geometry) -> tuple[complex, complex]:
    if isinstance(piece, Line):
        return complex(*piece.start), complex(*piece.end)
    start, end = piece.at(_ENDS).tolist()
    return start, end


def vertices(path: Sequence[Geometry]) -> list[complex]:
    return [ends_of(path[0])[0], *(ends_of(piece)[1] for piece in path)]


def lines_through(points: Sequence[complex]) -> Path:
    return tuple(Line(xy(start), xy(end)) for start, end in pairwise(points))


def final_heading(path: Sequence[Geometry]) -> complex:
    last = path[-1]
    before, end = ends_of(last) if isinstance(last, Line) else last.at(_NEAR_END).tolist()
    return unit(end - before)


def backwards(path: Sequence[Geometry]) -> Path:
    return tuple(_backwards(piece) for piece in reversed(path))


def between(piece: Geometry, start: complex, end: complex) -> Geometry:
    """An open piece, turned and scaled so that it runs from `start` to `end`."""
    old_start, old_end = ends_of(piece)
    if isinstance(piece, Line):
        return Line(xy(start), xy(end))
    if abs(old_end - old_start) < 1e-6 or (start, end) == (old_start, old_end):
        return piece
    scale = (end - start) / (old_end - old_start)
    if isinstance(piece, Arc):
        center = start + (complex(*piece.center) - old_start) * scale
        return Arc(xy(center), piece.radius * abs(scale), cmath.phase(start - center), piece.sweep)
    if isinstance(piece, Curve):
        return Curve(tuple(xy(start + (complex(*c) - old_start) * scale) for c in piece.controls))
    return piece


def ending_at(path: Path, end: complex) -> Path:
    return (*path[:-1], between(path[-1], ends_of(path[-1])[0], end))


def spliced(first: Path, second: Path) -> Path:
    """One path after the other, with the gap between them closed."""
    (a, b), (c, d) = ends_of(first[-1]), ends_of(second[0])
    both_straight = isinstance(first[-1], Line) and isinstance(second[0], Line)
    if both_straight and abs(turn_between(b - a, d - c)) < STRAIGHT_ON:
        return (*first[:-1], *lines_through([a, d]), *second[1:])
    return (*ending_at(first, (b + c) / 2), between(second[0], (b + c) / 2, d), *second[1:])


def split_arrow(path: Path) -> tuple[Path, str, int]:
    """A one-stroke arrow from tail to tip, with the kind of its head and its shaft's pieces."""
    points = vertices(path)
    if len(path) == 7 and abs(points[0] - points[-1]) < 1e-6:
        return path, "outlined", 1
    forward, backward = _neck(points), _neck(points[::-1])
    if backward[0] < forward[0]:
        path, points = backwards(path), points[::-1]
    neck = min(forward, backward)[1]
    heading = final_heading(path[:neck])
    sides = [((point - points[neck]) / heading).imag for point in points[neck:]]
    wide = 0.3 * max(map(abs, sides))
    crosses_over = any(a * b < -(wide**2) for a, b in pairwise(sides))
    ahead = max(((point - points[neck]) / heading).real for point in points[neck:]) > 2 * wide
    return path, "triangular" if crosses_over or ahead else "v", neck


def _neck(points: list[complex]) -> tuple[float, int]:
    """How badly the end of the path passes for a head, and the vertex where that head starts."""

    def misfit(neck: int) -> float:
        shaft = points[neck] - points[neck - 1]
        head = [(point - points[neck]) / unit(shaft) for point in points[neck + 1 :]]
        size = max(map(abs, head)) + 1e-9
        lopsided = abs(max(p.imag for p in head) + min(p.imag for p in head)) / size
        return lopsided + 0.5 * size / (abs(shaft) + 1e-9) + 0.05 * neck

    necks = range(max(len(points) - 6, 1), len(points) - 2)
    return min(((misfit(neck), neck) for neck in necks), default=(0.0, 1))


def _backwards(piece: Geometry) -> Geometry:
    if isinstance(piece, Line):
        return Line(piece.end, piece.start)
    if isinstance(piece, Arc):
        return replace(piece, start_angle=piece.start_angle + piece.sweep, sweep=-piece.sweep)
    return Curve(piece.controls[::-1]) if isinstance(piece, Curve) else piece
