"""Gives a diagram's node the size of another that it nearly matches, and lines it up with one."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from algorithms.boxes import Box
from algorithms.figures.paths import JOINED, Path, ends_of, lines_through, moved
from algorithms.figures.rounded import RoundedRectangle
from algorithms.figures.traced import Traced
from algorithms.shapes import Arc, Curve, Ellipse, Geometry, xy
from algorithms.tidying.directions import off_square
from algorithms.tidying.truing import bearing, is_exact

SAME_SIZE = 0.12  # of the larger
IN_LINE = 0.12  # of the smaller figure's extent

Node = tuple[str, Box]


def arranged(name: str, figure: Traced, others: Sequence[Node]) -> list[Path]:
    """Sized and lined up, and then only lined up."""
    own = figure.box
    others = sorted(others, key=lambda other: abs(other[1].center - own.center))
    # One ring just inside another is meant to be smaller.
    alike = [box.extent for kind, box in others if kind == name and not box.meets(own)]
    found = []
    for extent in dict.fromkeys((_matched_extent(own.extent, alike), own.extent)):
        x = _lined_up(
            own.center.real, extent.real, [(b.center.real, b.extent.real) for _, b in others]
        )
        y = _lined_up(
            own.center.imag, extent.imag, [(b.center.imag, b.extent.imag) for _, b in others]
        )
        if abs(complex(x, y) - own.center) + abs(extent - own.extent) > JOINED:
            found.append(fitted_into(name, figure, complex(x, y), extent))
    return found


def fitted_into(name: str, figure: Traced, center: complex, extent: complex) -> Path:
    """Moved and stretched to a box. A figure that stretching would spoil is scaled evenly."""
    own, geometry = figure.box, figure.geometry
    wide = (extent.real + JOINED) / (own.extent.real + JOINED)
    tall = (extent.imag + JOINED) / (own.extent.imag + JOINED)
    may_stretch = is_exact(name, geometry) and name not in ("square", "circle")
    if not may_stretch or abs(off_square(bearing(name, geometry))) > JOINED:
        scale = max(wide, tall)
        return moved(geometry, scale, center - own.center * scale)
    if radii := [piece.radius for piece in geometry if isinstance(piece, Arc)]:
        return RoundedRectangle(center, extent / 2, radii[0] * min(wide, tall)).geometry()

    def place(point: complex) -> complex:
        offset = point - own.center
        return center + complex(offset.real * wide, offset.imag * tall)

    def stretched(piece: Geometry) -> Geometry:
        if isinstance(piece, Ellipse):
            x, y = (tall, wide) if abs(bearing(name, (piece,)).imag) > 0.5 else (wide, tall)
            middle = xy(place(complex(*piece.center)))
            return replace(
                piece, center=middle, radius_x=piece.radius_x * x, radius_y=piece.radius_y * y
            )
        if isinstance(piece, Curve):
            return Curve(tuple(xy(place(complex(*control))) for control in piece.controls))
        return lines_through([*map(place, ends_of(piece))])[0]

    return tuple(map(stretched, geometry))


def _matched_extent(own: complex, others: Sequence[complex]) -> complex:
    twins = (o for o in others if _nearly(own.real, o.real) and _nearly(own.imag, o.imag))
    width = _first_near(own.real, (other.real for other in others))
    return next(twins, complex(width, _first_near(own.imag, (other.imag for other in others))))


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
