"""A page's strokes as arrays of one length, so that all are measured at once."""

from collections.abc import Sequence

import numpy as np

from algorithms.boxes import Box
from algorithms.geometry import Floats, Points, running_total

POINTS = 25
# Even steps would miss the small head of a long arrow, so each end is sampled in pixels too.
FROM_AN_END = np.array([0.0, 4, 9, 16, 25, 36, 50, 68, 90])
LEAST_SIZE = 1.0  # pixels; keeps ratios finite for a tap


class Sheet:
    """Each array has a row for each stroke, in drawing order."""

    def __init__(self, paths: Sequence[Points]) -> None:
        self.paths = paths
        ink = np.concatenate(paths)
        stops = np.cumsum([len(path) for path in paths])
        starts = np.concatenate(([0], stops[:-1]))
        steps = np.abs(np.diff(ink))
        steps[stops[:-1] - 1] = 1  # the way from one stroke to the next counts for nothing
        along = running_total(steps)
        first, last = along[starts, None], along[stops - 1, None]
        self.lengths: Floats = (last - first)[:, 0]

        def at(places: Floats) -> Points:
            return np.asarray(np.interp(places.clip(first, last), along, ink))

        self.points = at(first + (last - first) * np.linspace(0, 1, POINTS))
        # From each end inwards: strokes, then the two ends, then points.
        self.tips = np.stack((at(first + FROM_AN_END), at(last - FROM_AN_END)), axis=1)
        self.low, self.high = (
            np.asarray(edge.reduceat(ink.real, starts) + 1j * edge.reduceat(ink.imag, starts))
            for edge in (np.minimum, np.maximum)
        )
        self.centers: Points = (self.low + self.high) / 2
        self.sizes: Floats = np.maximum(np.abs(self.high - self.low), LEAST_SIZE)

    def __len__(self) -> int:
        return len(self.paths)

    def box_of(self, strokes: Sequence[int]) -> Box:
        return Box.around(np.concatenate((self.low.take(strokes), self.high.take(strokes))))
