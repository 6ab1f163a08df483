"""The graph of a page: what each connector leaves and reaches. It needs only the geometry."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from algorithms.boxes import Box, BoxIndex
from algorithms.figures.connector import connector_of
from algorithms.figures.traced import Traced
from algorithms.geometry import distances_to_path, evenly_spaced
from algorithms.results import PageShape

REACH = 60.0  # pixels from an arrow's end to what it points at, at the most
PLAIN_REACH = 28.0  # the same for a line, which is less often meant to lead anywhere
JUNCTION = 26.0  # the same, from an arrow to the shaft of another
STEP = 12.0  # pixels back from an end, which show whether it is closing on a figure
GLANCING = 0.2
MOST_NEAR = 12
LONGEST_CHAIN = 8  # of arrows that each end on the next


class Graph:
    def __init__(self, shapes: Sequence[PageShape]) -> None:
        self.shapes = shapes
        self.traced = {
            i: Traced(s.geometry) for i, s in enumerate(shapes) if s.geometry and not s.part_of
        }
        self.connectors = {i: one for i in self.traced if (one := connector_of(shapes[i]))}
        self.index = BoxIndex((i, traced.box) for i, traced in self.traced.items())
        self._landings: dict[int, list[int | None]] = {}

    def landings(self, index: int) -> list[int | None]:
        """The node or the arrow at a connector's tail, and then at its tip."""
        if index not in self._landings:
            self._landings[index] = [self._landing(index, side) for side in (0, 1)]
        return self._landings[index]

    def nodes(self) -> set[int]:
        """The figures that a connector links to another figure."""
        links = ({self.node_at(index, side) for side in (0, 1)} for index in self.connectors)
        return {
            node for ends in links if len(ends - {None}) == 2 for node in ends if node is not None
        }

    def linked(self) -> list[PageShape]:
        """The shapes, with each connector's `source` and `target`."""
        return [
            replace(shape, source=self.node_at(i, 0), target=self.node_at(i, 1))
            if i in self.connectors
            else shape
            for i, shape in enumerate(self.shapes)
        ]

    def node_at(self, index: int, side: int) -> int | None:
        """An arrow that ends on another arrow goes where that one goes."""
        for _ in range(LONGEST_CHAIN):
            landing = self.landings(index)[side]
            if landing is None or landing not in self.connectors:
                return landing
            index = landing
        return None

    def _landing(self, index: int, side: int) -> int | None:
        connector = self.connectors[index]
        end, heading = connector.ends[side]
        own, is_arrow = self.traced[index], bool(self.shapes[index].head)
        reach = min(REACH if is_arrow else PLAIN_REACH, 14 + 0.6 * own.box.size)
        middle = complex(evenly_spaced(own.runs[0], 3)[1])
        probes = np.array([end, end - heading * STEP, middle])
        costs = {}
        for other in self.index.meeting(Box.around(probes[:1]).grown(reach), index, MOST_NEAR):
            traced = self.traced[other]
            if other in self.connectors:
                if is_arrow and other != index and self.shapes[other].head:
                    costs[other] = self._cost_of_junction(other, end, side)
            elif traced.loops:
                gap, before, halfway = (-traced.depths(probes)).tolist()
                approach = (before - gap) / STEP  # 1 if it comes straight at the outline
                # A line across a figure, or along its side, does not lead to it.
                is_through = (
                    halfway < 0 and traced.depths(np.array([connector.ends[1 - side][0]])) > -STEP
                )
                if (
                    gap < reach
                    and not is_through
                    and (is_arrow or gap < -STEP or approach > GLANCING)
                ):
                    costs[other] = max(gap, -gap / 10) + max(STEP + gap, 0) * (1 - approach)
        best = min(costs, key=costs.__getitem__, default=None)
        return best if best is not None and costs[best] < math.inf else None

    def _cost_of_junction(self, other: int, end: complex, side: int) -> float:
        gap = distances_to_path(np.array([end]), self.traced[other].runs[0]).item()
        # Two arrows that end at one place both end on something else.
        shares_end = abs(self.connectors[other].ends[side][0] - end) < JUNCTION * 0.7
        return math.inf if gap > JUNCTION or shares_end else gap + STEP
