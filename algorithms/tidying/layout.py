"""Gives a figure the size of a neighbour that it nearly matches, and lines it up with one."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from algorithms.geometry import TINY
from algorithms.grammar.boxes import Box, union
from algorithms.grammar.paths import Path, between, ends_of
from algorithms.shapes import Circle, Ellipse, Geometry, Line, xy
from algorithms.tidying.directions import off_square

SAME_SIZE = 0.12  # of the larger
IN_LINE = 0.12  # of the smaller figure's extent
_SHARES = np.linspace(0, 1, 33)


@dataclass(frozen=True)
class Figure:
    name: str
    geometry: Path

    @cached_property
    def box(self) -> Box:
        return union(map(_box, self.geometry))

    @cached_property
    def center(self) -> complex:
        return complex(self.box.left + self.box.right, self.box.top + self.box.bottom) / 2

    @cached_property
    def extent(self) -> complex:
        return complex(self.box.right - self.box.left, self.box.bottom - self.box.top)

    def fitted_into(self, center: complex, extent: complex) -> "Figure":
        """Moved and stretched so that its box has this middle and this extent."""
        wide, tall = (
            (extent.real + TINY) / (self.extent.real + TINY),
            (extent.imag + TINY) / (self.extent.imag + TINY),
        )

        def moved(point: complex) -> complex:
            offset = point - self.center
            return center + complex(offset.real * wide, offset.imag * tall)

        def piece_moved(piece: Geometry) -> Geometry:
            if isinstance(piece, Circle):
                return Circle(xy(moved(complex(*piece.center))), piece.radius * wide)
            if isinstance(piece, Ellipse):
                x, y = (tall, wide) if piece.rotation else (wide, tall)
                middle = xy(moved(complex(*piece.center)))
                return replace(
                    piece, center=middle, radius_x=piece.radius_x * x, radius_y=piece.radius_y * y
                )
            return between(piece, *map(moved, ends_of(piece)))

        return Figure(self.name, tuple(map(piece_moved, self.geometry)))


def arranged(figure: Figure, neighbours: Sequence[Figure]) -> Figure:
    if not all(isinstance(piece, Line | Circle | Ellipse) for piece in figure.geometry):
        return figure
    neighbours = sorted(neighbours, key=lambda other: abs(other.center - figure.center))
    # One ring just inside another is meant to be smaller.
    alike = [
        other
        for other in neighbours
        if other.name == figure.name and abs(other.center - figure.center) > figure.box.size / 8
    ]
    extent = _matched_extent(figure, [other.extent for other in alike])
    x = _lined_up(
        figure.center.real, extent.real, [(o.center.real, o.extent.real) for o in neighbours]
    )
    y = _lined_up(
        figure.center.imag, extent.imag, [(o.center.imag, o.extent.imag) for o in neighbours]
    )
    if (complex(x, y), extent) == (figure.center, figure.extent):
        return figure
    return figure.fitted_into(complex(x, y), extent)


def _matched_extent(figure: Figure, others: Sequence[complex]) -> complex:
    own = figure.extent
    twins = [o for o in others if _nearly(own.real, o.real) and _nearly(own.imag, o.imag)]
    if not _may_stretch(figure):
        return own * twins[0].real / own.real if twins else own
    if twins:
        return twins[0]
    width = _first_near(own.real, (other.real for other in others))
    return complex(width, _first_near(own.imag, (other.imag for other in others)))


def _may_stretch(figure: Figure) -> bool:
    """Whether it is still what it is with another width for the same height."""
    first = figure.geometry[0]
    if isinstance(first, Ellipse):
        return len(figure.geometry) == 1 and first.rotation in (0, np.pi / 2)
    if figure.name not in ("rectangle", "diamond"):
        return False
    far = ends_of(figure.geometry[figure.name == "diamond"])[1]
    return abs(off_square(far - ends_of(first)[0])) < 1e-9


def _lined_up(middle: float, extent: float, others: Sequence[tuple[float, float]]) -> float:
    """The middle that shares a centre line with a neighbour, or else an edge."""
    for side, share in ((0.0, IN_LINE), (-0.5, IN_LINE / 2), (0.5, IN_LINE / 2)):
        for their_middle, their_extent in others:
            aligned = their_middle + side * (their_extent - extent)
            if abs(aligned - middle) < share * min(extent, their_extent):
                return aligned
    return middle


def _nearly(a: float, b: float) -> bool:
    return abs(a - b) < SAME_SIZE * max(a, b)


def _first_near(own: float, others: Iterable[float]) -> float:
    return next((other for other in others if _nearly(own, other)), own)


def _box(piece: Geometry) -> Box:
    if isinstance(piece, Line):
        (left, right), (top, bottom) = map(sorted, zip(piece.start, piece.end, strict=True))
        return Box(left, top, right, bottom)
    if isinstance(piece, Ellipse):
        cos, sin = np.cos(piece.rotation), np.sin(piece.rotation)
        wide, tall = np.hypot(
            piece.radius_x * np.array([cos, sin]), piece.radius_y * np.array([sin, cos])
        ).tolist()
        x, y = piece.center
        return Box(x - wide, y - tall, x + wide, y + tall)
    points = piece.at(_SHARES)
    return Box.around(points.real, points.imag)
