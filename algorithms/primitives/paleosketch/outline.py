"""Pre-recognition: the hooks come off, and the measures that several tests share are taken."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from algorithms.geometry import TINY, Floats, Points
from algorithms.signals import Trace

STEPS_PER_DIAGONAL = 50
# Small ink is resampled more coarsely, down to this many steps, or each pixel would be a corner.
MIN_SPACING, MIN_STEPS_PER_DIAGONAL = 2.0, 16
HOOK_SHARE = 0.12  # of the diagonal
HOOK_TURN = 0.9  # radians over two steps
END_SHARE, END_POINTS = 0.05, 2  # the DCR ignores the larger of these at each end
# Keeps the DCR of a perfect line, whose turning is all rounding error, near zero.
NOISE_TURN = 0.01
OVERTRACED_REVOLUTIONS = 1.31
CLOSED_CHORD_RATIO, CLOSED_REVOLUTIONS = 0.17, 0.7


@dataclass(frozen=True)
class Outline:
    """A stroke, or a part of one, as evenly spaced points."""

    path: Trace

    @classmethod
    def of(cls, trace: Trace) -> "Outline":
        coarsest = min(MIN_SPACING, trace.diagonal / MIN_STEPS_PER_DIAGONAL)
        path = trace.steadied.resampled(max(trace.diagonal / STEPS_PER_DIAGONAL, coarsest))
        reach = min(int(HOOK_SHARE * trace.diagonal / path.spacing), len(path) // 5)
        head, tail = _hook(path.turning, reach), _hook(path.turning[::-1], reach)
        return cls(path.part(head, len(path) - 1 - tail) if head or tail else path)

    def part(self, start: int, end: int) -> "Outline":
        return Outline(self.path.part(start, end))

    @property
    def points(self) -> Points:
        return self.path.points

    @cached_property
    def length(self) -> float:
        return self.path.length + TINY

    @cached_property
    def diagonal(self) -> float:
        return self.path.diagonal + TINY

    @cached_property
    def chord_ratio(self) -> float:
        """The distance between the ends over the length."""
        return self.path.chord_ratio(0, len(self.path) - 1)

    @cached_property
    def revolutions(self) -> float:
        return abs(float(self.path.turning.sum())) / math.tau

    @cached_property
    def ndde(self) -> float:
        """Normalised distance between direction extremes: near 1 if the pen turns one way."""
        direction = self.path.direction
        return abs(int(direction.argmax()) - int(direction.argmin())) / len(direction)

    @cached_property
    def bends(self) -> Floats:
        """The size of each turn, taken over two steps so that a corner always counts whole."""
        return _bends(self.path.turning)

    @cached_property
    def inner_bends(self) -> Floats:
        """The bends away from the ends."""
        count = len(self.bends)
        margin = min(max(int(END_SHARE * count), END_POINTS), (count - 1) // 2)
        return self.bends[margin : count - margin]

    @cached_property
    def sharpest_bend(self) -> float:
        return float(self.inner_bends.max())

    @cached_property
    def dcr(self) -> float:
        """Direction change ratio, the sharpest bend over the mean one: high at corners."""
        mean = float(self.inner_bends.sum()) / len(self.inner_bends)
        return self.sharpest_bend / (mean + NOISE_TURN)

    @cached_property
    def direction_slope(self) -> float:
        """The slope of the line that best fits the direction graph, in radians per pixel."""
        direction = self.path.direction
        places = np.arange(len(direction)) - (len(direction) - 1) / 2
        return float(places @ direction) / (float(places @ places) * self.path.spacing + TINY)

    @property
    def max_curvature(self) -> float:
        """Radians per pixel."""
        return float(np.abs(self.path.turning).max()) / self.path.spacing

    @property
    def mean_curvature(self) -> float:
        return float(np.abs(self.path.turning).sum()) / self.length

    def area_about(self, center: complex) -> float:
        """The feature area to a point: what the spoke from it to the pen sweeps, either way."""
        spokes = self.points - center
        return float(np.abs((spokes[1:] * spokes[:-1].conj()).imag).sum()) / 2


def is_overtraced(outline: Outline) -> bool:
    return outline.revolutions >= OVERTRACED_REVOLUTIONS


def is_closed(outline: Outline) -> bool:
    return outline.chord_ratio <= CLOSED_CHORD_RATIO and outline.revolutions >= CLOSED_REVOLUTIONS


def _bends(turning: Floats) -> Floats:
    return np.abs(turning[1:] + turning[:-1])


def _hook(turning: Floats, reach: int) -> int:
    """How many points to cut from the start: up to the last sharp bend within `reach`."""
    sharp = (_bends(turning[: reach + 1]) > HOOK_TURN).nonzero()[0]
    return int(sharp[-1]) + 1 if len(sharp) else 0
