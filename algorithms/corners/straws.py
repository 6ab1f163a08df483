"""The steps that ShortStraw and IStraw share. Corner lists here include both ends."""

from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np

from algorithms.geometry import Floats
from algorithms.signals import Trace


def straw_lengths(path: Trace, window: int) -> Floats:
    """The chord across `window` points to either side, as a share of the path that it spans.

    Near an end the window is cut short, so that every point has a straw and 1 is always straight.
    """
    before, after = path.neighbours(window)
    return np.abs(path.points[after] - path.points[before]) / ((after - before) * path.spacing)


def shortest_of_runs(straws: Floats, threshold: float, margin: int) -> list[int]:
    """Both ends, and the least straw of each run below `threshold`, `margin` away from them."""
    below = straws < threshold
    below[:margin] = below[-margin:] = False
    edges = ((below[1:] != below[:-1]).nonzero()[0] + 1).tolist()
    runs = zip(edges[::2], edges[1::2], strict=True)
    return [0, *(start + int(straws[start:stop].argmin()) for start, stop in runs), len(straws) - 1]


def split_bent_spans(
    path: Trace, straws: Floats, corners: Sequence[int], line_ratio: float
) -> list[int]:
    """Gives each span that is no line the least straw of its middle half, until all are lines."""
    done, pending = [corners[0]], list(corners[:0:-1])
    while pending:
        start, end = done[-1], pending[-1]
        if end - start < 2 or path.chord_ratio(start, end) > line_ratio:
            done.append(pending.pop())
        else:
            quarter = max((end - start) // 4, 1)
            pending.append(
                start + quarter + int(straws[start + quarter : end - quarter + 1].argmin())
            )
    return done


def keep_where(corners: Sequence[int], is_corner: Callable[[int, int, int], bool]) -> list[int]:
    """Judges each interior corner in turn, between the last one kept and the next one."""
    kept = [corners[0]]
    for corner, following in pairwise(corners[1:]):
        if is_corner(kept[-1], corner, following):
            kept.append(corner)
    return [*kept, corners[-1]]


def without_collinear(path: Trace, corners: Sequence[int], line_ratio: float) -> list[int]:
    """Drops each corner whose two neighbours are joined by a line."""
    return keep_where(corners, lambda start, _, end: path.chord_ratio(start, end) <= line_ratio)


def without_hooks(path: Trace, corners: Sequence[int], reach: float) -> list[int]:
    """The interior corners, less the first and last ones that lie within `reach` of their end."""
    point, inner = path.points.item, list(corners[1:-1])
    for end in (0, -1):
        while inner and abs(point(inner[end]) - point(end)) < reach:
            inner.pop(end)
    return inner
