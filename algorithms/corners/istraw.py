"""IStraw (Wolin's thesis, appendix B): ShortStraw, less the corners that lie on a curve."""

import math

from algorithms.corners import shortstraw
from algorithms.corners.straws import keep_where, shortest_of_runs, split_bent_spans
from algorithms.geometry import turn_between
from algorithms.signals import Trace


def find_corners(trace: Trace) -> list[int]:
    """The raw indices of the interior corners."""
    path = trace.resampled(trace.diagonal / 40)
    signal, point = shortstraw.straws(path), path.points.item

    def angle(before: int, at: int, after: int) -> float:
        return 180 - abs(
            math.degrees(turn_between(point(at) - point(before), point(after) - point(at)))
        )

    def is_sharp(before: int, at: int, after: int) -> bool:
        wide = angle(max(before, at - 15), at, min(after, at + 15))
        narrow = angle(max(before, at - 3), at, min(after, at + 3))
        return narrow - wide <= 10 + 800 / (wide + 35) and narrow < 150

    corners = split_bent_spans(
        path, signal, shortest_of_runs(signal, 0.95 * signal.mean(), 3), 0.975
    )
    corners = keep_where(corners, lambda a, _, b: path.chord_ratio(a, b) <= 0.975)
    return path.raw_indices(keep_where(corners, is_sharp)[1:-1])
