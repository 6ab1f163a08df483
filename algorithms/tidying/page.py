"""Tidies figures and then lines, each among those before it.

Each shape has a few forms, from the neatest to its plain fit. It takes the first that is still true
to its ink and to the things around it.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain

import numpy as np

from algorithms.boxes import Box, BoxIndex
from algorithms.figures.check import Ink, tolerance
from algorithms.figures.connector import connector_of
from algorithms.figures.paths import Path, moved
from algorithms.figures.traced import Traced
from algorithms.geometry import Points
from algorithms.ink import Stroke
from algorithms.pages.graph import Graph
from algorithms.results import PageShape, ShapeReading
from algorithms.tidying.connectors import Meeting, connected, landed
from algorithms.tidying.layout import arranged, fitted_into
from algorithms.tidying.relations import APART, TOUCHING, Fault, Placed, Surroundings
from algorithms.tidying.truing import trued

ARRANGING_REACH = 3.0  # in sizes of the node
MOST_NEIGHBOURS = 24
MOST_LOOSE = 64  # strokes
NEATENING = 0.3  # how much misfit it may add to that of the plain fit
LAST_PIXELS = 7.0  # that a connector may gain, beyond any closed gap, to reach what it points at
MENDINGS = 2
NEAR_AN_END = 12.0  # pixels
PLAINER = 0.4  # pixels of fault that are worth a plainer form


def tidy(
    shapes: Sequence[PageShape],
    neighbours: Sequence[PageShape] = (),
    strokes: Sequence[Stroke] = (),
) -> tuple[PageShape, ...]:
    page, tidied = _Page([*neighbours, *shapes], len(neighbours), strokes), list(shapes)
    for index in page.order():
        tidied[index - len(neighbours)] = page.settle(index)
    return tuple(tidied)


def rejoined(
    neighbours: Sequence[PageShape], new: Sequence[PageShape], strokes: Sequence[Stroke] = ()
) -> dict[int, Path]:
    """By index, new geometry for the neighbours that were drawn pointing at a new figure.

    A neighbour with no strokes has been placed by hand, and stays put.
    """
    graph, found = Graph([*neighbours, *new]), {}
    for index, connector in graph.connectors.items():
        if index >= len(neighbours) or not neighbours[index].strokes:
            continue
        meetings = [
            Meeting(graph.traced[to], True)
            if to is not None and to >= len(neighbours) and to not in graph.connectors
            else None
            for to in graph.landings[index]
        ]
        if any(meetings):
            geometry = landed(connector, meetings).geometry
            ink = _paths(neighbours[index], strokes) or graph.traced[index].runs
            if Ink(ink).misfit(Traced(geometry)) <= 1:
                found[index] = geometry
    return found


class _Page:
    def __init__(
        self, shapes: Sequence[PageShape], settled: int, strokes: Sequence[Stroke]
    ) -> None:
        self._shapes, self._graph = shapes, Graph(shapes)
        self._placed = {i: self._place(i, i < settled, strokes) for i in self._graph.traced}
        taken = {stroke for shape in shapes for stroke in shape.strokes}
        self._loose = {i: stroke.points for i, stroke in enumerate(strokes) if i not in taken}
        self._loose_index = BoxIndex((i, Box.around(path)) for i, path in self._loose.items())
        links = ([self._graph.node_at(i, side) for side in (0, 1)] for i in self._graph.connectors)
        self._nodes = {
            node for ends in links if None not in ends and ends[0] != ends[1] for node in ends
        }

    def _place(self, index: int, is_settled: bool, strokes: Sequence[Stroke]) -> Placed:
        shape, fit = self._shapes[index], self._graph.traced[index]
        # People draw to what they see, so an earlier shape stands for itself and not for its ink.
        if is_settled or not strokes:
            return Placed(fit.runs, fit, is_settled=is_settled)
        bridges = list(fit.runs) if shape.dashed else []
        if connector := self._graph.connectors.get(index):
            ends = zip(connector.ends, self._graph.landings[index], strict=True)
            bridges += [
                np.array([end, end + LAST_PIXELS * way])
                for (end, way), to in ends
                if to is not None
            ]
        return Placed(_paths(shape, strokes), fit, bridges)

    def order(self) -> list[int]:
        """Figures as they were drawn, and then lines from the longest down."""
        waiting = (i for i, placed in self._placed.items() if not placed.is_settled)
        connectors = self._graph.connectors
        return sorted(
            waiting,
            key=lambda i: (i in connectors, -self._placed[i].fit.length * (i in connectors)),
        )

    def settle(self, index: int) -> PageShape:
        shape, own = self._shapes[index], self._placed[index]
        box = own.fit.box.grown(2 * tolerance(own.fit.box.size) + APART)
        near = [i for i in self._graph.index.meeting(box, index, MOST_NEIGHBOURS) if i != index]
        meetings = self._meetings(index, near)
        loose = self._loose_index.meeting(box, shape.strokes[0] if shape.strokes else 0, MOST_LOOSE)
        around = Surroundings(own, [self._loose[i] for i in loose])
        for other in near:
            around.add(self._placed[other], other in meetings, self._will_follow(other, index))

        def neatest(reading: PageShape | ShapeReading) -> Traced:
            return _neatest(reading, self._forms(index, reading, meetings), own, around)

        others = tuple(replace(one, geometry=neatest(one).geometry) for one in shape.alternatives)
        own.now, own.is_settled = neatest(shape), True
        return replace(shape, geometry=own.now.geometry, alternatives=others)

    def _forms(
        self, index: int, reading: PageShape | ShapeReading, ends: list[int | None]
    ) -> Iterator[Path]:
        if connector := connector_of(reading):
            meetings = [
                None if i is None else Meeting(self._placed[i].now, i in self._nodes) for i in ends
            ]
            yield from connected(connector, meetings)
        elif reading.geometry:
            true = trued(reading.shape, reading.geometry)
            if index in self._nodes:
                yield from arranged(reading.shape, Traced(true), self._settled_nodes(index))
            yield true

    def _settled_nodes(self, index: int) -> list[tuple[str, Box]]:
        box = self._placed[index].fit.box
        near = self._graph.index.meeting(
            box.grown(ARRANGING_REACH * box.size), index, 2 * MOST_NEIGHBOURS
        )
        return [
            (self._shapes[i].shape, self._placed[i].now.box)
            for i in near
            if i in self._nodes and self._placed[i].is_settled
        ]

    def _meetings(self, index: int, near: Sequence[int]) -> list[int | None]:
        """For each end of a line, the settled shape that it is to be brought to."""
        settled = [i for i in near if self._placed[i].is_settled]
        return [next((i for i in self._met(index, side, settled)), None) for side in (0, 1)]

    def _will_follow(self, line: int, shape: int) -> bool:
        is_waiting = not self._placed[line].is_settled
        return is_waiting and any(
            any(True for _ in self._met(line, side, [shape])) for side in (0, 1)
        )

    def _met(self, line: int, side: int, others: Sequence[int]) -> Iterator[int]:
        """Those of the others that an end leads to, or whose ink it touches."""
        if line not in self._graph.connectors:
            return
        landing = self._graph.landings[line][side]
        is_pointing = self._shapes[line].head and side == 1
        if landing in others and (is_pointing or None not in self._graph.landings[line]):
            yield landing
        end, ink = self._graph.connectors[line].ends[side][0], self._placed[line].inked
        last = ink[np.abs(ink - end) < np.abs(ink - end).min() + TOUCHING]
        gaps = {
            i: np.abs(self._placed[i].inked[:, None] - last).min()
            for i in others
            if self._placed[i].fit.box.grown(30).meets(Box.around(last))
        }
        yield from sorted((i for i in gaps if gaps[i] < APART), key=gaps.__getitem__)


def _neatest(
    reading: PageShape | ShapeReading, forms: Iterable[Path], own: Placed, around: Surroundings
) -> Traced:
    fit = Traced(reading.geometry)
    best, least = fit, np.inf
    for rank, geometry in enumerate(chain(forms, [reading.geometry])):
        form = Traced(geometry)
        for mending in range(1 + MENDINGS):
            cost = PLAINER * (rank + mending / 2)
            if cost >= least:
                break
            misfit = 0.0 if form.geometry == fit.geometry else own.ink.misfit(form)
            if misfit > 1 or (
                misfit > 0.5 + NEATENING
                and not mending
                and misfit > own.ink.misfit(fit) + NEATENING
            ):
                break
            fault = around.fault(form)
            if cost + fault.size < least:
                best, least = form, cost + fault.size
            if not (fault.shift or fault.growth):
                break
            form = Traced(_mended(replace(reading, geometry=form.geometry), form, fault))
        if PLAINER * (rank + 1) >= least:
            break
    return best


def _mended(shape: PageShape | ShapeReading, form: Traced, fault: Fault) -> Path:
    """A line moves only the end that is at fault, if one is. A figure moves or grows."""
    if connector := connector_of(shape):
        (tail, _), (tip, _) = connector.ends
        if abs(tip - fault.place) < min(NEAR_AN_END, abs(tail - fault.place)):
            return connector.with_tip_at(tip + fault.shift).geometry
        if abs(tail - fault.place) < NEAR_AN_END:
            return connector.reversed().with_tip_at(tail + fault.shift).reversed().geometry
    if fault.growth is None:
        return moved(form.geometry, 1, fault.shift)
    box = form.box
    return fitted_into(
        shape.shape, form, box.center + fault.growth.center, box.extent + fault.growth.extent
    )


def _paths(shape: PageShape, strokes: Sequence[Stroke]) -> list[Points]:
    """The ink that a shape stands for, with any side that it shares."""
    if not strokes:
        return []
    shared = (strokes[stroke].points[first : last + 1] for stroke, first, last in shape.spans)
    return [*(strokes[stroke].points for stroke in shape.strokes), *shared]
