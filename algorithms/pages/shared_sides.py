"""Finds the side that a box was not given, because the box next to it already had one there."""

from collections.abc import Mapping

import numpy as np

from algorithms.figures.check import tolerance
from algorithms.geometry import Points, box_size, distances_to_path

Span = tuple[int, int, int]  # a stroke, and the first and last of its points


def shared_side(path: Points, others: Mapping[int, Points]) -> tuple[Span, ...]:
    """The stretches of other strokes that lie across the opening of a path."""
    opening, near = path[[0, -1]], tolerance(abs(box_size(path))) * 0.7
    width = abs(opening[1] - opening[0])
    spans: list[Span] = []
    for stroke, points in others.items() if width > 2 * near else ():
        across = np.flatnonzero(distances_to_path(points, opening) < near)
        for run in np.split(across, np.flatnonzero(np.diff(across) > 1) + 1):
            if len(run) > 1 and abs(points[run[-1]] - points[run[0]]) > width / 4:
                spans.append((stroke, int(run[0]), int(run[-1])))
    return tuple(spans)
