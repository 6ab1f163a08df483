"""Tidies figures and then lines, each among those before it."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from algorithms.boxes import Box, BoxIndex
from algorithms.figures.connector import connector_of
from algorithms.figures.paths import Path
from algorithms.figures.traced import Traced
from algorithms.ink import Stroke
from algorithms.pages.graph import Graph
from algorithms.results import PageShape, ShapeReading
from algorithms.tidying.choice import neatest
from algorithms.tidying.connectors import Meeting, connected
from algorithms.tidying.layout import Node, arranged
from algorithms.tidying.relations import APART, TOUCHING, Placed, Surroundings
from algorithms.tidying.truing import trued

ARRANGING_REACH = 3.0  # in sizes of the node
MOST_NEAR = 24  # shapes
MOST_LOOSE = 64  # strokes
# Where this many shapes lie on one spot, neatening one could only change how they lie.
PILE, SAME_SPOT = 4, 0.25  # shapes, and the share of its size within which their boxes agree
CROWD = 20  # so too where this many, of about its size or larger, cross its box
LAST_PIXELS = 7.0  # that a connector may gain, beyond any closed gap, to reach what it points at


def tidy(
    shapes: Sequence[PageShape],
    neighbours: Sequence[PageShape] = (),
    strokes: Sequence[Stroke] = (),
) -> tuple[PageShape, ...]:
    page, tidied = _Page([*neighbours, *shapes], len(neighbours), strokes), list(shapes)
    for index in page.order():
        tidied[index - len(neighbours)] = page.settle(index)
    whole = 0
    for index, shape in enumerate(shapes):
        if shape.part_of:
            tidied[index] = _as_part_of(shape, shapes[whole].geometry, tidied[whole].geometry)
        else:
            whole = index
    return tuple(tidied)


def _as_part_of(part: PageShape, before: Path, after: Path) -> PageShape:
    """A part is some of the pieces of its whole, and goes where they have gone."""
    moves = dict(zip(before, after, strict=False)) if len(before) == len(after) else {}
    return replace(part, geometry=tuple(moves.get(piece, piece) for piece in part.geometry))


def placed(graph: Graph, index: int, strokes: Sequence[Stroke]) -> Placed:
    """A shape with the ink that it is held to. Without any, it is held to its own geometry."""
    shape, fit = graph.shapes[index], graph.traced[index]
    bridges = list(fit.runs) if shape.dashed else []
    if connector := graph.connectors.get(index):
        ends = zip(connector.ends, graph.landings(index), strict=True)
        bridges += [
            np.array([end, end + LAST_PIXELS * way]) for (end, way), to in ends if to is not None
        ]
    if not strokes:
        return Placed(fit.runs, fit, bridges)
    return Placed(shape.ink(strokes), fit, bridges)


class _Page:
    def __init__(
        self, shapes: Sequence[PageShape], settled: int, strokes: Sequence[Stroke]
    ) -> None:
        self._graph = graph = Graph(shapes)
        self._settled = {index for index in graph.traced if index < settled}
        # People draw to what they see, so an earlier shape stands for itself and not for its ink.
        self._placed = {
            i: Placed(fit.runs, fit) if i < settled else placed(graph, i, strokes)
            for i, fit in graph.traced.items()
        }
        taken = {stroke for shape in shapes for stroke in shape.strokes}
        self._loose = {i: stroke.points for i, stroke in enumerate(strokes) if i not in taken}
        self._loose_index = BoxIndex((i, Box.around(path)) for i, path in self._loose.items())
        self._nodes = graph.nodes()
        self._met: dict[int, list[list[int]]] = {}

    def order(self) -> list[int]:
        """Figures as they were drawn, and then lines from the longest down."""
        waiting, lines = [i for i in self._placed if i not in self._settled], self._graph.connectors
        return sorted(
            waiting, key=lambda i: -self._placed[i].fit.length if i in lines else -math.inf
        )

    def settle(self, index: int) -> PageShape:
        shape, own, near = self._graph.shapes[index], self._placed[index], self._near(index)
        if not self._is_piled(index, near):
            ends = [
                next((i for i in met if i in self._settled), None) for met in self._ends_meet(index)
            ]
            around = self._surroundings(index, near, ends)
            readings: list[PageShape | ShapeReading] = [shape, *shape.alternatives]
            own.now, *others = [
                neatest(one, self._forms(index, one, ends), own, around) for one in readings
            ]
            pairs = zip(shape.alternatives, others, strict=True)
            alternatives = tuple(replace(one, geometry=form.geometry) for one, form in pairs)
            shape = replace(shape, geometry=own.now.geometry, alternatives=alternatives)
        self._settled.add(index)
        return shape

    def _near(self, index: int) -> list[int]:
        near = self._graph.index.meeting(self._placed[index].vicinity, index, MOST_NEAR)
        return [other for other in near if other != index]

    def _is_piled(self, index: int, near: Sequence[int]) -> bool:
        box, boxes = self._placed[index].fit.box, self._graph.index.boxes
        if sum(math.dist(box, boxes[other]) < SAME_SPOT * box.size for other in near) >= PILE:
            return True
        return sum(boxes[other].size > box.size / 2 for other in near) >= CROWD

    def _surroundings(
        self, index: int, near: Sequence[int], ends: Sequence[int | None]
    ) -> Surroundings:
        first = min(self._graph.shapes[index].strokes, default=0)
        loose = self._loose_index.meeting(self._placed[index].vicinity, first, MOST_LOOSE)
        around = Surroundings(self._placed[index], [self._loose[i] for i in loose])
        for other in near:
            will_follow = other not in self._settled and any(
                index in met for met in self._ends_meet(other)
            )
            around.add(self._placed[other], other in ends, will_follow)
        return around

    def _forms(
        self, index: int, reading: PageShape | ShapeReading, ends: Sequence[int | None]
    ) -> Iterator[Path]:
        if connector := connector_of(reading):
            meetings = [
                None if i is None else Meeting(self._placed[i].now, i in self._nodes) for i in ends
            ]
            yield from connected(connector, meetings)
        elif reading.geometry:
            true = trued(reading.shape, reading.geometry, index in self._nodes)
            if index in self._nodes:
                yield from arranged(reading.shape, Traced(true), self._settled_nodes(index))
            yield true

    def _settled_nodes(self, index: int) -> list[Node]:
        box = self._placed[index].fit.box
        near = self._graph.index.meeting(
            box.grown(ARRANGING_REACH * box.size), index, 2 * MOST_NEAR
        )
        nodes = (i for i in near if i in self._nodes and i in self._settled)
        return [(self._graph.shapes[i].shape, self._placed[i].now.box) for i in nodes]

    def _ends_meet(self, index: int) -> list[list[int]]:
        """For each end of a line, the shape that it leads to, and those whose ink it touches."""
        if index not in self._graph.connectors:
            return [[], []]
        if index not in self._met:
            self._met[index] = [self._end_meets(index, side) for side in (0, 1)]
        return self._met[index]

    def _end_meets(self, line: int, side: int) -> list[int]:
        graph = self._graph
        end, landing = graph.connectors[line].ends[side][0], graph.landings(line)[side]
        nodes, touched = [graph.node_at(line, 0), graph.node_at(line, 1)], self._touched(line, end)
        if graph.shapes[line].head:
            leads = nodes[1] is not None if side else None not in nodes
        else:
            leads = None not in nodes and not self._ends_at_ink(end)
        return [landing, *touched] if leads and landing is not None else touched

    def _ends_at_ink(self, end: complex) -> bool:
        """A line that stops at a mark must not be drawn on through it."""
        near = self._loose_index.meeting(Box.around(np.array([end])).grown(APART), 0, MOST_NEAR)
        return any(np.abs(self._loose[stroke] - end).min() < APART for stroke in near)

    def _touched(self, line: int, end: complex) -> list[int]:
        ink = self._placed[line].inked
        to_end = np.abs(ink - end)
        last = ink[to_end < to_end.min() + TOUCHING]
        near = self._graph.index.meeting(Box.around(last).grown(3 * APART), line, MOST_NEAR // 3)
        gaps = {i: np.abs(self._placed[i].inked[:, None] - last).min() for i in near if i != line}
        return sorted((i for i in gaps if gaps[i] < APART), key=gaps.__getitem__)
