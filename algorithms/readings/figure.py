"""A named figure that a chain of segments may form."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from algorithms.results import Segment
from algorithms.shapes import Line, xy

ENDS = np.array([0.0, 1.0])


@dataclass(frozen=True, slots=True)
class Figure:
    shape: str
    segments: tuple[Segment, ...]  # tidied to suit the figure
    misfit: float  # how far the ink is from forming it, as a share of its size
    certainty: float = 1.0  # of this name, among the names for such an outline


def vertices_of(segments: Sequence[Segment]) -> list[complex]:
    """Where the chain starts, joins and ends."""
    return [_ends(segments[0])[0], *(_ends(segment)[1] for segment in segments)]


def redrawn(segments: Sequence[Segment], vertices: Sequence[complex]) -> tuple[Segment, ...]:
    """The same ink as straight lines through other vertices."""
    return tuple(
        Segment("line", segment.start, segment.end, Line(xy(start), xy(end)))
        for segment, (start, end) in zip(segments, pairwise(vertices), strict=True)
    )


def _ends(segment: Segment) -> list[complex]:
    geometry = segment.geometry
    if isinstance(geometry, Line):
        return [complex(*geometry.start), complex(*geometry.end)]
    return [complex(end) for end in geometry.at(ENDS)]
