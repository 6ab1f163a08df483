"""The promise of tidying: a shape explains all the ink that it replaces, and adds next to nothing.

Every shape passes this check before anybody is shown it, and again after it is neatened.
"""

import math
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from algorithms.figures.traced import Traced
from algorithms.geometry import (
    Floats,
    Points,
    box_size,
    evenly_spaced,
    path_distances,
    spread_along,
    squared_gaps,
)

# All in tolerances. Of each stroke, half the ink must be nearer than USUAL.
USUAL = 0.5
SMALL = 0.3  # the same, for the smallest stroke
STRAY_END = 1.7  # for the hook or the overshoot at either end of a stroke
CLOSED_GAP = 1.5  # for geometry where there was no ink
LONGEST_OUTLINE = 1.4  # of the length of the ink: how long a closed figure may be, gaps and all
MOST_BARE = 0.2  # of a thin figure
STEP = 0.3  # between the points that are compared
# The misfit that is allowed to lines and arcs, which may stand for anything, and to free curves,
# which have no ideal form to be brought to. Beyond this size in pixels they earn no more slack.
PLAIN, FREE, LARGEST_PLAIN = 0.75, 0.5, 350.0
# A hop, a tab or a zigzag may be small enough to pass all the above, but there the pen leaves the
# geometry more sharply than a hand ever drifts: by DETAIL pixels, plus the ink's usual distance,
# within a few fine steps.
DETAIL, FINE_STEP, STRETCH = 7.0, 4.0, 4
# A detail of a closed figure must be this much larger. An oval's tips, as on a
# cylinder, are seldom where its fit has them.
CLOSED_DETAIL, OVAL_DETAIL = 1.2, 2.6
HOOK = 24.0  # pixels at each end of a stroke that are no detail, nor is the rounding of a corner
MOST_POINTS = 1200  # ink that is longer still is a scribble, and stays one


def tolerance(size: float) -> float:
    """How far, in pixels, a hand strays from a figure that has this diagonal.

    It grows more slowly than the figure, since on a large one a small bump is meant.
    """
    return float(3.5 + 0.24 * size**0.8)


class ReplacedInk:
    """The strokes that a shape would replace, ready to be compared with any geometry.

    The geometry may also follow `bridges`, which are no ink: the course of a dashed line, or the
    last few pixels to what a connector points at.
    """

    def __init__(self, paths: Sequence[Points], bridges: Sequence[Points] = ()) -> None:
        self.paths = paths
        self.size = abs(box_size(np.concatenate(paths)))
        self.tolerance = tolerance(self.size)
        lengths = self._lengths = [path_distances(path).item(-1) for path in paths]
        self.length: float = sum(lengths)
        self._step = STEP * self.tolerance
        self._is_scribble = self.length > MOST_POINTS * self._step
        self.runs = self._spread(paths, self.length)
        self.points: Points = np.concatenate(self.runs)
        bridged = sum(path_distances(path).item(-1) for path in bridges)
        self._longest_outline = LONGEST_OUTLINE * (self.length + bridged)
        self._allowed = np.concatenate([self.points, *self._spread(bridges, bridged)])
        self._slack = np.concatenate([self._slack_along(len(run)) for run in self.runs])
        # A small stroke that is well off the shape is a mark in its own right.
        self._usual = [
            min(USUAL, SMALL + length / self.tolerance / 5) * self.tolerance for length in lengths
        ]

    def misfit(self, drawn: Traced) -> float:
        """At most 1 if the geometry may replace this ink."""
        if self._is_scribble or not drawn.length < 2 * MOST_POINTS * self._step:
            return math.inf
        if drawn.loops and drawn.length > self._longest_outline:
            return math.inf
        points = np.concatenate(self._spread(drawn.runs, drawn.length))
        bare = squared_gaps(self._allowed, points).min(axis=0)
        # Each side of a thin figure is within the tolerance of the other, but needs its own ink.
        if drawn.loops and (bare > max(0.7 * drawn.breadth, self._step) ** 2).mean() > MOST_BARE:
            return math.inf
        left_out, added = drawn.distances(self.points), math.sqrt(bare.max())
        misfit = max(float((left_out / self._slack).max()), added / CLOSED_GAP) / self.tolerance
        start = 0
        for run, usual in zip(self.runs, self._usual, strict=True):
            median = np.sort(left_out[start : start + len(run)]).item(len(run) // 2)
            misfit, start = max(misfit, median / usual), start + len(run)
        return math.inf if misfit <= 1 and self._loses_detail(drawn, left_out) else misfit

    def plain_limit(self, is_free: bool) -> float:
        """The misfit that is allowed to geometry which is no named figure."""
        return (FREE if is_free else PLAIN) * min(1.0, tolerance(LARGEST_PLAIN) / self.tolerance)

    def straying(self, drawn: Traced) -> float:
        """The distance in pixels that nearly all of the ink is within."""
        return float(np.sort(drawn.distances(self.points)).item(int(0.97 * len(self.points))))

    def _loses_detail(self, drawn: Traced, left_out: Floats) -> bool:
        least = DETAIL + np.sort(left_out).item(len(left_out) // 2)
        if drawn.loops:
            least *= CLOSED_DETAIL if len(drawn.corners) and len(drawn.runs) == 1 else OVAL_DETAIL
        if left_out.max() <= least / 2:
            return False
        for points in self._middles:
            nearest = drawn.nearest(points)
            offsets = points - nearest
            # Ink between two lines is nearest to one and then the other, without having moved.
            is_same_line = (
                np.abs(nearest[STRETCH:] - nearest[:-STRETCH]) < 1.5 * STRETCH * FINE_STEP
            )
            rises = np.abs(offsets[STRETCH:] - offsets[:-STRETCH]) * is_same_line
            steep = np.flatnonzero(rises > least) + STRETCH // 2
            to_corner = np.abs(points[steep, None] - drawn.corners).min(axis=1, initial=np.inf)
            if (to_corner > HOOK + 2 * np.abs(offsets[steep])).any():
                return True
        return False

    @cached_property
    def _middles(self) -> list[Points]:
        """Each long stroke in fine steps, without its ends."""
        ends = int(HOOK / FINE_STEP)
        counts = (min(int(length / FINE_STEP), MOST_POINTS) for length in self._lengths)
        pairs = zip(self.paths, counts, strict=True)
        return [evenly_spaced(path, n)[ends:-ends] for path, n in pairs if n > 2 * ends + STRETCH]

    def _spread(self, paths: Sequence[Points], length: float) -> list[Points]:
        return spread_along(paths, min(1 + int(length / self._step), 2 * MOST_POINTS))

    @staticmethod
    def _slack_along(count: int) -> Floats:
        from_end = np.minimum(np.arange(count), np.arange(count)[::-1]) * STEP
        return np.asarray(np.maximum(STRAY_END - from_end / 3, 1))
