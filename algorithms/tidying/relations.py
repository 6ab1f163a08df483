"""What a drawing says of one shape and the things around it, which neatening must keep.

What met still meets, what was apart stays apart, the angle between two things that meet does not
close, and no outline moves across ink that is staying as it is.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from algorithms.boxes import Box
from algorithms.figures.check import Ink, tolerance
from algorithms.figures.traced import Traced
from algorithms.geometry import TINY, Points, evenly_spaced, spread_along, squared_gaps

TOUCHING = 3.0  # pixels; two lines of an ordinary pen have no paper between them
APART = 5.0
KEPT_GAP = 0.5  # of a gap, or of the opening of an angle
CLEARANCE = 1.5  # pixels that are kept between an outline and the writing beside it
SPACING = 2.0  # pixels between the points that are compared
MOST_POINTS = 700
PROBES = 9
LIGHT = 0.2  # the weight of leaving ink that was touched, which is mostly a letter's tail


@dataclass
class Placed:
    """A shape on the page: the ink that it stands for, its fit, and where it is now."""

    paths: Sequence[Points]
    fit: Traced
    is_settled: bool = False
    now: Traced = field(init=False)

    def __post_init__(self) -> None:
        self.now = self.fit

    @cached_property
    def ink(self) -> Ink:
        return Ink(self.paths)

    @cached_property
    def inked(self) -> Points:
        return dense(self.paths, self.fit.length)


@dataclass(frozen=True)
class Fault:
    """How many pixels a form is from keeping what was drawn, and the moves that might mend it."""

    size: float = 0.0
    shift: complex = 0j
    growth: Box | None = None  # how far each side should move outwards


@dataclass(frozen=True)
class _Relation:
    other: Placed
    points: Points  # those of its present form that are near
    least: float
    most: float


class Surroundings:
    def __init__(self, own: Placed, loose: Sequence[Points]) -> None:
        self._own, self._relations = own, list[_Relation]()
        self._reach = 2 * tolerance(own.fit.box.size) + APART
        self._box = own.fit.box.grown(self._reach)
        self._loose = _LooseInk(own, loose, self._reach) if loose else None

    def add(self, other: Placed, must_meet: bool = False, will_follow: bool = False) -> None:
        """`will_follow` is for a line that ends on this shape, and is still to be brought to it."""
        theirs = _within(other.inked, self._box)
        if not len(theirs) or (gap := abs(_gap(self._own.inked, theirs))) > self._reach:
            return
        if will_follow:
            least, most = 0.0, max(gap, other.ink.tolerance)
        elif must_meet or gap <= TOUCHING:
            least, most = 0.0, TOUCHING
        elif gap >= APART:
            least, most = max(KEPT_GAP * min(gap, 20), TOUCHING), np.inf
        else:
            return
        if len(points := _within(dense(other.now.runs, other.now.length), self._box)):
            self._relations.append(_Relation(other, points, least, most))

    def fault(self, form: Traced) -> Fault:
        size, growth = self._loose.fault(form) if self._loose else (0.0, None)
        points = dense(form.runs, form.length) if self._relations else form.runs[0]
        worst, shift = 0.0, 0j
        for relation in self._relations:
            way = _gap(points, relation.points)
            gap = abs(way)
            miss = max(gap - relation.most, relation.least - gap, 0)
            if miss > worst:
                worst, shift = (
                    miss,
                    way if gap > relation.most else -way / (gap + TINY) * (miss + 0.5),
                )
            size += miss + (0 if relation.least else self._closing(form, relation.other))
        return Fault(size, shift, growth)

    def _closing(self, form: Traced, other: Placed) -> float:
        """By how many pixels a line, or the line that it meets, has swung too near the other."""
        own, closing = self._own.fit, 0.0
        for line, line_now, rest, rest_now in (
            (own, form, other.fit, other.now),
            (other.fit, other.now, own, form),
        ):
            if not line.loops:
                before = rest.distances(evenly_spaced(line.runs[0], PROBES))
                after = rest_now.distances(evenly_spaced(line_now.runs[0], PROBES))
                closing += max(
                    0.0, float((KEPT_GAP * (before - before.min() - APART) - after).max())
                )
        return closing


class _LooseInk:
    """The points of writing, and of other ink in no shape, that a small move could reach."""

    def __init__(self, own: Placed, paths: Sequence[Points], reach: float) -> None:
        thinned = [path[:: 1 + len(path) // 24] for path in paths]
        points, ink = np.concatenate(thinned), own.inked
        strokes = np.repeat(np.arange(len(paths)), [len(path) for path in thinned])
        nearest = ink[squared_gaps(points, ink).argmin(axis=1)]
        near = np.abs(nearest - points) < reach
        self._points, nearest, strokes = points[near], nearest[near], strokes[near]
        gaps = np.abs(nearest - self._points)
        # A point is inside the ink if it is deeper in the fit than the ink beside it is.
        self._sides = np.ones(len(gaps))
        if own.fit.loops and len(gaps):
            self._sides = np.sign(own.fit.depths(self._points) - own.fit.depths(nearest))
        self._touching = [strokes == stroke for stroke in np.unique(strokes[gaps < TOUCHING / 1.5])]
        self._needs = np.where(
            gaps < TOUCHING / 1.5, -np.inf, np.minimum(KEPT_GAP * gaps, CLEARANCE)
        )
        for own_points in self._touching:
            self._needs[own_points] = -np.inf

    def fault(self, form: Traced) -> tuple[float, Box | None]:
        if not len(self._points):
            return 0.0, None
        depths = form.depths(self._points) if form.loops else form.distances(self._points)
        misses = (self._needs - depths * self._sides).clip(0)
        left = sum(max(0.0, np.abs(depths[own]).min() - APART) for own in self._touching)
        crowded = (misses > 0) & (self._sides > 0)
        growth = None
        if form.loops and crowded.any():
            points = self._points[crowded]
            outwards = (form.nearest(points) - points) / (depths[crowded] + TINY)
            pushes = 1.5 * outwards * misses[crowded]
            growth = Box.around(np.append(pushes, 0))
        return float(misses.max() + LIGHT * left), growth


def dense(paths: Sequence[Points], length: float) -> Points:
    return np.concatenate(spread_along(paths, 1 + int(min(length / SPACING, MOST_POINTS))))


def _within(points: Points, box: Box) -> Points:
    x, y = points.real, points.imag
    return points[(x > box.left) & (x < box.right) & (y > box.top) & (y < box.bottom)]


def _gap(mine: Points, theirs: Points) -> complex:
    """The shortest way from the first points to the second."""
    row, column = divmod(int(squared_gaps(mine, theirs).argmin()), len(theirs))
    return complex(theirs[column] - mine[row])
