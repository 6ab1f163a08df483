"""A page's strokes as arrays of one length, so that all are measured at once."""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property

import numpy as np

from algorithms.geometry import TINY, Floats, Indices, Points, evenly_spaced
from algorithms.grammar.boxes import Box, BoxIndex, union

POINTS = 32
BATCH = 256  # rows at a time, which keeps large temporary arrays in the processor's cache
LEAST_SIZE = 1.0  # pixels; keeps ratios finite for a tap


class Sheet:
    """Each array has a row for each stroke, in drawing order."""

    def __init__(self, paths: Sequence[Points]) -> None:
        self.points: Points = np.array([evenly_spaced(path, POINTS) for path in paths])
        x, y = self.points.real, self.points.imag
        self.low: Points = x.min(axis=1) + 1j * y.min(axis=1)
        self.high: Points = x.max(axis=1) + 1j * y.max(axis=1)
        self.centers: Points = (self.low + self.high) / 2
        self.sizes: Floats = np.maximum(np.abs(self.high - self.low), LEAST_SIZE)
        self.steps: Points = np.diff(self.points)
        self.lengths: Floats = np.abs(self.steps).sum(axis=1) + TINY
        self.ends: Points = self.points[:, [0, -1]]

    def __len__(self) -> int:
        return len(self.points)

    @cached_property
    def boxes(self) -> list[Box]:
        corners = zip(self.low.tolist(), self.high.tolist(), strict=True)
        return [Box(low.real, low.imag, high.real, high.imag) for low, high in corners]

    @cached_property
    def index(self) -> BoxIndex:
        return self.index_of(range(len(self)))

    def index_of(self, strokes: Sequence[int]) -> BoxIndex:
        return BoxIndex((stroke, self.boxes[stroke]) for stroke in strokes)

    def box_of(self, strokes: Sequence[int]) -> Box:
        return union(self.boxes[stroke] for stroke in strokes)

    def gaps(self, first: Indices, second: Indices) -> Floats:
        """The distance between these strokes' boxes, pair by pair."""
        ahead, behind = self.low[second] - self.high[first], self.low[first] - self.high[second]
        across = np.maximum(np.maximum(ahead.real, behind.real), 0)
        return np.hypot(across, np.maximum(np.maximum(ahead.imag, behind.imag), 0))

    def end_gaps(self, first: Indices, second: Indices) -> Floats:
        """From both ends of each first stroke to the ink of the second."""
        gaps = [
            distances_to_path(self.ends[first[rows]], self.points[second[rows]])
            for rows in batches(len(first), 4 * BATCH)
        ]
        return np.concatenate(gaps) if gaps else np.zeros((0, 2))


def batches(count: int, size: int = BATCH) -> Iterator[slice]:
    return (slice(start, start + size) for start in range(0, count, size))


def distances_to_path(points: Points, path: Points) -> Floats:
    """From each point to the nearest place on a path. Both may have leading axes in common."""
    steps = np.diff(path)[..., None, :]
    offsets = points[..., None] - path[..., None, :-1]
    shares = (offsets * (steps.conj() / (np.abs(steps) ** 2 + TINY))).real.clip(0, 1)
    misses = offsets - shares * steps
    return np.asarray(np.sqrt((misses.real**2 + misses.imag**2).min(axis=-1)))


def projections(points: Points, count: int) -> Floats:
    """How far each point lies along `count` evenly spread directions, on a new first axis."""
    pairs = np.ascontiguousarray(points).view(np.float64).reshape(-1, 2)
    return np.asarray(_directions(count) @ pairs.T).reshape(count, *points.shape)


def hull_depths(points: Points, directions: int = 16) -> Floats:
    """How far each point lies inside the convex hull of its row."""
    along = projections(points.T, directions)  # numpy reduces leading axes several times faster
    return np.asarray(np.subtract(along.max(axis=1, keepdims=True), along, out=along).min(axis=0).T)


@cache
def _directions(count: int) -> Floats:
    angles = np.arange(count) * (2 * np.pi / count)
    return np.column_stack([np.cos(angles), np.sin(angles)])
