"""Straightens a line, curve or arrow, and brings its ends to the figures that they point at."""

from collections.abc import Sequence
from dataclasses import dataclass

from algorithms.geometry import cross, dot
from algorithms.grammar.paths import (
    Path,
    backwards,
    ending_at,
    ends_of,
    final_heading,
    lines_through,
    vertices,
)
from algorithms.shapes import Line
from algorithms.tidying.directions import EQUAL, off_square
from algorithms.tidying.figures import JOINED, is_closed, runs, trued
from algorithms.tidying.layout import IN_LINE, Figure
from algorithms.tidying.targets import meeting_place

MAX_SLIDE = 0.2  # of its own length, for a line that moves onto a figure's centre line
SETTLING_ROUNDS = 4  # moving a curve's end turns its head a little, which moves the tip again


@dataclass(frozen=True)
class _Head:
    """An arrow's head, as seen from the end of its shaft when that heads along x."""

    points: tuple[complex, ...] = ()

    @classmethod
    def on(cls, shaft: Path, lines: Path) -> "_Head":
        neck, heading = ends_of(shaft[-1])[1], final_heading(shaft)
        return cls(tuple((point - neck) / heading for point in vertices(lines)))

    @property
    def lead(self) -> float:
        """How far the tip is beyond the shaft."""
        return max((point.real for point in self.points), default=0.0)

    def drawn_on(self, shaft: Path) -> Path:
        neck, heading = ends_of(shaft[-1])[1], final_heading(shaft)
        return lines_through([neck + point * heading for point in self.points])


def connected(geometry: Path, shaft_segments: int | None, figures: Sequence[Figure]) -> Path:
    shaft, heads = (
        geometry[:shaft_segments],
        runs(geometry[shaft_segments or len(geometry) :], False),
    )
    front = _Head.on(shaft, heads[0]) if heads else _Head()
    back = _Head.on(backwards(shaft), heads[1]) if len(heads) > 1 else _Head()
    lines = [ends_of(f.geometry[0]) for f in figures if f.name == "line"]
    shaft = trued("polyline", shaft, [end - start for start, end in lines])
    if is_closed(shaft):
        return shaft + geometry[len(shaft) :]
    shaft = _as_long_as(shaft, [end - start for start, end in lines])
    # Each end first slides to where it would like to be. A single line can suit only one of them,
    # so both ends are then brought home without sliding.
    for step in (_centred, _attached):
        shaft = backwards(step(backwards(shaft), back.lead, figures))
        shaft = step(shaft, front.lead, figures)
    return shaft + front.drawn_on(shaft) + back.drawn_on(backwards(shaft))


def _as_long_as(shaft: Path, others: Sequence[complex]) -> Path:
    """A single line takes the length of a parallel one that it nearly matches."""
    start, end = ends_of(shaft[0])
    span = end - start
    for other in others if len(shaft) == 1 and isinstance(shaft[0], Line) else ():
        parallel = abs(cross(span, other)) < JOINED * abs(span) ** 2
        if parallel and abs(abs(other) - abs(span)) < EQUAL * abs(span):
            change = span * (abs(other) / abs(span) - 1) / 2
            return lines_through([start - change, end + change])
    return shaft


def _centred(shaft: Path, lead: float, figures: Sequence[Figure]) -> Path:
    """A level or upright last line slides onto the vertex or centre line that it nearly meets."""
    heading, met = final_heading(shaft), _met(shaft, lead, figures)
    if met is None or not isinstance(shaft[-1], Line) or abs(off_square(heading)) > JOINED:
        return shaft
    (place, figure), (start, end) = met, ends_of(shaft[-1])
    is_short_way = abs(cross(heading, figure.center - end)) < MAX_SLIDE * abs(end - start)
    aim = figure.center if is_short_way and _nearly_central(place, heading, figure) else place
    slide = 1j * heading * cross(heading, aim - end)
    last = lines_through([start + slide, end + slide])
    return ending_at(shaft[:-1], start + slide) + last if len(shaft) > 1 else last


def _attached(shaft: Path, lead: float, figures: Sequence[Figure]) -> Path:
    true_to_page = isinstance(shaft[-1], Line) and abs(off_square(final_heading(shaft))) < JOINED
    if met := _met(shaft, lead, figures, keep_heading=true_to_page):
        for _ in range(SETTLING_ROUNDS if lead else 1):
            shaft = ending_at(shaft, met[0] - lead * final_heading(shaft))
    return shaft


def _met(
    shaft: Path, lead: float, figures: Sequence[Figure], keep_heading: bool = False
) -> tuple[complex, Figure] | None:
    (start, end), heading = ends_of(shaft[-1]), final_heading(shaft)
    return meeting_place(end + lead * heading, heading, abs(end - start), figures, keep_heading)


def _nearly_central(place: complex, heading: complex, figure: Figure) -> bool:
    breadth = abs(dot(1j * heading, figure.extent))
    aside = abs(cross(heading, place - figure.center))
    return is_closed(figure.geometry) and figure.name != "triangle" and aside < IN_LINE * breadth
