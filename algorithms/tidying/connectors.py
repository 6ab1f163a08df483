"""Straightens a line, a curve or an arrow, and brings its ends to what they were drawn to meet."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from algorithms.figures.connector import Connector
from algorithms.figures.paths import JOINED, Path, ending_at, ends_of, lines_through
from algorithms.figures.traced import Traced
from algorithms.geometry import cross
from algorithms.shapes import Line, xy
from algorithms.tidying.directions import LEVEL, LINE_LEVEL, off_square
from algorithms.tidying.layout import IN_LINE
from algorithms.tidying.truing import trued_path

BETWEEN_NODES = math.radians(11)  # from level: the slope of a diagram's connector says nothing
TO_A_CORNER = 7.0  # pixels; an end that is this near another's end or corner was meant to be on it
STRAIGHT_ON, SIDEWAYS = 21.0, 12.0  # pixels that an end may be moved, at the most
GLANCING = 2.5  # an end goes straight on to what it meets, unless that is this many times further


@dataclass(frozen=True)
class Meeting:
    """What an end was drawn to meet."""

    other: Traced
    is_node: bool


def connected(drawn: Connector, meetings: Sequence[Meeting | None]) -> Iterator[Path]:
    """From the neatest form to the plainest. `meetings` has the tail's and then the tip's."""
    links_nodes = any(meeting and meeting.is_node for meeting in meetings)
    level = BETWEEN_NODES if links_nodes else LEVEL if len(drawn.shaft) > 1 else LINE_LEVEL
    true = replace(drawn, shaft=trued_path(drawn.shaft, level))
    aims = [
        _aim(end, meeting) if meeting else None
        for (end, _), meeting in zip(drawn.ends, meetings, strict=True)
    ]
    aimed = true
    for aim in aims:  # a single line can suit only one of them, and the tip has the last word
        aimed = aimed.reversed()
        aimed = aimed if aim is None else _slid(aimed, aim)
    for connector in (aimed, true, drawn) if aimed != true else (true, drawn):
        yield landed(connector, meetings).geometry
    yield true.geometry


def landed(connector: Connector, meetings: Sequence[Meeting | None]) -> Connector:
    for meeting in meetings:
        connector = connector.reversed()
        if meeting:
            connector = connector.with_tip_at(_landing(*connector.ends[1], meeting))
    return connector


def _aim(end: complex, meeting: Meeting) -> tuple[complex, complex] | None:
    """A place that the end should point at, and how far it may slide along each axis to do so."""
    if meeting.is_node:
        return meeting.other.box.center, complex(
            *(min(IN_LINE * side, SIDEWAYS) for side in xy(meeting.other.box.extent))
        )
    corner = _corner_near(end, meeting.other)
    return None if corner is None else (corner, TO_A_CORNER * (1 + 1j))


def _slid(connector: Connector, aim: tuple[complex, complex]) -> Connector:
    """With its last piece moved sideways, if that is a level or upright line."""
    *before, last = connector.shaft
    (start, end), (place, slack), heading = ends_of(last), aim, connector.ends[1][1]
    aside = cross(heading, place - end)
    is_square = isinstance(last, Line) and abs(off_square(heading)) < JOINED
    if not is_square or abs(aside) > (slack.imag if abs(heading.real) > 0.5 else slack.real):
        return connector
    start, end = (point + 1j * heading * aside for point in (start, end))
    rest = ending_at(tuple(before), start) if before else ()
    return replace(connector, shaft=rest + lines_through([start, end]))


def _landing(end: complex, heading: complex, meeting: Meeting) -> complex:
    if not meeting.is_node and (corner := _corner_near(end, meeting.other)) is not None:
        return corner
    nearest: complex = meeting.other.nearest(np.array([end])).item()
    ahead = meeting.other.crossing(end, heading)
    gap = abs(nearest - end)
    if ahead is not None and abs(ahead - end) < min(GLANCING * gap + 2, STRAIGHT_ON):
        return ahead
    return nearest if gap < SIDEWAYS else end


def _corner_near(end: complex, other: Traced) -> complex | None:
    corners = (
        corner for piece in other.geometry if isinstance(piece, Line) for corner in ends_of(piece)
    )
    ends = [] if other.loops else other.runs[0][[0, -1]].tolist()
    nearest = min([*corners, *ends], key=lambda corner: abs(corner - end), default=None)
    return nearest if nearest is not None and abs(nearest - end) < TO_A_CORNER else None
