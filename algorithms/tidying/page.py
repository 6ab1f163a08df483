"""Tidies figures one by one, each among those before it, and then the connectors between them."""

from collections.abc import Sequence
from dataclasses import replace

from algorithms.geometry import unit
from algorithms.grammar.boxes import BoxIndex
from algorithms.grammar.paths import OPEN_PIECES, Path, ends_of, lines_through
from algorithms.results import PageShape, ShapeReading
from algorithms.shapes import Line
from algorithms.tidying.connectors import connected
from algorithms.tidying.figures import is_closed, runs, trued
from algorithms.tidying.layout import Figure, arranged
from algorithms.tidying.targets import LEAST_REACH, meeting_place

CONNECTORS = ("line", "arc", "curve", "polyline", "complex", "arrow")
ARRANGING_REACH = 3.0  # in sizes of the figure
MAX_NEIGHBOURS = 24
CORNER_REACH = 0.16  # of a symbol's frame


def tidy(
    shapes: Sequence[PageShape], neighbours: Sequence[PageShape] = ()
) -> tuple[PageShape, ...]:
    settled = _Settled()
    for neighbour in neighbours:
        settled.add(neighbour)
    tidied = list(shapes)
    for place in sorted(range(len(shapes)), key=lambda i: _is_connector(shapes[i])):
        shape = shapes[place]
        if shape.part_of is None:
            others = tuple(replace(r, geometry=settled.fitted(r)) for r in shape.alternatives)
            tidied[place] = replace(shape, geometry=settled.fitted(shape), alternatives=others)
            settled.add(tidied[place])
    return tuple(tidied)


def rejoined(neighbours: Sequence[PageShape], new: Sequence[PageShape]) -> dict[int, Path]:
    """By index, new geometry for the neighbours that were drawn pointing at a new figure.

    A neighbour with no strokes has been placed by hand, and stays put.
    """
    before, after = _Settled(), _Settled()
    for figure in (shape for shape in neighbours if not _is_connector(shape)):
        before.add(figure)
        after.add(figure)
    for figure in (shape for shape in new if not _is_connector(shape)):
        after.add(figure)
    return {
        index: path
        for index, shape in enumerate(neighbours)
        if shape.strokes and _is_connector(shape)
        if (path := after.fitted(shape)) != before.fitted(shape)
    }


class _Settled:
    """The shapes that will move no more."""

    def __init__(self) -> None:
        self._figures: list[Figure] = []
        self._nodes, self._lines = BoxIndex(), BoxIndex()

    def add(self, shape: PageShape) -> None:
        # Nothing points at an arrow's head.
        figure = Figure(
            shape.shape, shape.geometry[: shape.shaft_segments if _is_connector(shape) else None]
        )
        if figure.geometry and shape.part_of is None:
            index = self._lines if _is_connector(shape) else self._nodes
            index.add(len(self._figures), figure.box)
            self._figures.append(figure)

    def fitted(self, shape: PageShape | ShapeReading) -> Path:
        if not shape.geometry:
            return ()
        drawn = Figure(shape.shape, shape.geometry)
        if _is_connector(shape):
            reach = drawn.box.size / 2 + LEAST_REACH
            near = [
                f for index in (self._nodes, self._lines) for f in self._near(index, drawn, reach)
            ]
            return connected(shape.geometry, shape.shaft_segments, near)
        figure = Figure(shape.shape, _trued_symbol(drawn))
        return arranged(
            figure, self._near(self._nodes, figure, ARRANGING_REACH * figure.box.size)
        ).geometry

    def _near(self, index: BoxIndex, figure: Figure, reach: float) -> list[Figure]:
        """Those that it touches, and the latest of those within reach."""
        keys = (
            key
            for margin in (LEAST_REACH, reach)
            for key in index.meeting(figure.box.grown(margin), len(self._figures), MAX_NEIGHBOURS)
        )
        return [self._figures[key] for key in dict.fromkeys(keys)]


def _is_connector(shape: PageShape | ShapeReading) -> bool:
    bendable = all(isinstance(piece, OPEN_PIECES) for piece in shape.geometry)
    if shape.shape not in CONNECTORS or not bendable or not shape.geometry:
        return False
    return not is_closed(shape.geometry)


def _trued_symbol(figure: Figure) -> Path:
    """Each of its paths made true, and its loose lines brought to its first closed one."""
    paths = [trued(figure.name, path) for path in runs(figure.geometry)]
    frame = next((Figure("frame", path) for path in paths if is_closed(path)), None)
    if frame:
        paths = [
            _spanning(p[0], frame) if len(p) == 1 and isinstance(p[0], Line) else p for p in paths
        ]
    return tuple(piece for path in paths for piece in path)


def _spanning(line: Line, frame: Figure) -> Path:
    corners = [ends_of(side)[0] for side in frame.geometry if isinstance(side, Line)]

    def landed(end: complex, other: complex) -> complex:
        near = [corner for corner in corners if abs(corner - end) < CORNER_REACH * frame.box.size]
        met = meeting_place(end, unit(end - other), abs(end - other) / 2, [frame], True)
        return min(near, key=lambda corner: abs(corner - end), default=met[0] if met else end)

    start, end = ends_of(line)
    return lines_through([landed(start, end), landed(end, start)])
