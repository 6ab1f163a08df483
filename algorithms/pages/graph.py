"""The graph of a page: what each connector leaves and reaches. It needs only the geometry."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from algorithms.boxes import Box, BoxIndex
from algorithms.figures.connector import Connector, connector_of
from algorithms.figures.traced import Traced
from algorithms.results import PageShape

REACH = 48.0  # pixels from a connector's end to what it points at, at the most
JUNCTION = 14.0  # the same, to another arrow
MOST_CANDIDATES = 12
LONGEST_CHAIN = 8  # of arrows that each end on the next


@dataclass(frozen=True)
class Landing:
    """The node or the arrow at which a connector ends."""

    index: int
    gap: float


class Graph:
    def __init__(self, shapes: Sequence[PageShape]) -> None:
        self.shapes = shapes
        self.traced = {
            i: Traced(s.geometry) for i, s in enumerate(shapes) if s.geometry and not s.part_of
        }
        self.connectors = {i: one for i in self.traced if (one := connector_of(shapes[i]))}
        self.index = BoxIndex((i, traced.box) for i, traced in self.traced.items())
        # At each connector's tail, and then at its tip.
        self.landings = {
            i: [self._landing(i, one, side) for side in (0, 1)]
            for i, one in self.connectors.items()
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
            if (landing := self.landings[index][side]) is None:
                break
            if (index := landing.index) not in self.connectors:
                return index
        return None

    def _landing(self, index: int, connector: Connector, side: int) -> Landing | None:
        end, heading = connector.ends[side]
        course = self.traced[index].runs[0]
        reach = min(REACH, 14 + 0.6 * self.traced[index].box.size)
        probes = np.array(
            [end, end + heading * reach / 2, connector.ends[1 - side][0], course.mean()]
        )
        found = []
        for other in self.index.meeting(
            Box.around(probes[:1]).grown(reach), index, MOST_CANDIDATES
        ):
            if other == index:
                continue
            traced = self.traced[other]
            gap, onward, *_ = traced.distances(probes[:2]).tolist()
            if other in self.connectors:
                both_arrows = self.shapes[index].head and self.shapes[other].head
                if (
                    both_arrows
                    and gap < JUNCTION
                    and abs(self.connectors[other].ends[1 - side][0] - end) > JUNCTION
                ):
                    found.append((gap + JUNCTION, Landing(other, gap)))
                continue
            is_in, is_heading_in, *rest_is_in = traced.encloses(probes).tolist()
            # A line across a figure, or inside a frame, does not lead to it.
            if traced.loops and not all(rest_is_in) and (is_in or gap < reach):
                cost = 0 if is_in else gap + (0 if is_heading_in else onward / 2)
                found.append((cost + gap / 100, Landing(other, gap)))
        return min(found, key=lambda pair: pair[0])[1] if found else None
