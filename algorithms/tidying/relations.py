"""What a drawing says of one shape and the things around it, which neatening must keep.

What met still meets, what was apart stays apart, the angle between two things that meet does not
close, and no outline moves across ink that is staying as it is.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from algorithms.boxes import Box
from algorithms.figures.check import ReplacedInk, tolerance
from algorithms.figures.traced import Traced, densely
from algorithms.geometry import TINY, Floats, Points, evenly_spaced, squared_gaps

TOUCHING = 3.0  # pixels; two lines of an ordinary pen have no paper between them
APART = 5.0
KEPT_GAP = 0.6  # of a gap, or of the opening of an angle
ALONGSIDE = 25.0  # pixels for which two things touch, if one rests on the other
CLEARANCE = 1.5  # pixels that are kept between an outline and the writing beside it
PROBES = 9
FOLLOWING = 0.7  # of its tolerance: how far a line can surely follow the shape that it ends on
LIGHT = 0.2  # the weight of leaving ink that was touched, which is mostly a letter's tail


@dataclass
class Placed:
    """A shape on the page: the ink that it stands for, its fit, and where it is now."""

    paths: Sequence[Points]
    fit: Traced
    bridges: Sequence[Points] = ()
    now: Traced = field(init=False)

    def __post_init__(self) -> None:
        self.now = self.fit

    @cached_property
    def reach(self) -> float:
        """Anything further off is out of the way, however this shape and that one are neatened."""
        return 2 * tolerance(self.fit.box.size) + APART

    @cached_property
    def vicinity(self) -> Box:
        return self.fit.box.grown(self.reach)

    @cached_property
    def ink(self) -> ReplacedInk:
        return ReplacedInk(self.paths, self.bridges)

    @cached_property
    def inked(self) -> Points:
        return densely(self.paths, self.fit.length)


@dataclass(frozen=True)
class Fault:
    """How many pixels a form is from keeping what was drawn, and the moves that might mend it."""

    size: float = 0.0
    shift: complex = 0j
    place: complex = 0j  # of the form, which needs that shift
    growth: Box | None = None  # how far each side should move outwards


@dataclass(frozen=True)
class _Relation:
    other: Placed
    points: Points  # those of its present form that are near
    least: float
    most: float
    has_angle: bool  # they meet, and not merely as a connector meets a figure
    contacts: Floats  # if it rests on the other: places that do, in shares of its length


class Surroundings:
    def __init__(self, own: Placed, loose: Sequence[Points]) -> None:
        self._own, self._relations = own, list[_Relation]()
        self._loose = _LooseInk(own, loose) if loose else None

    def add(self, other: Placed, must_meet: bool = False, will_follow: bool = False) -> None:
        """`will_follow` is for a line that ends on this shape, and is still to be brought to it."""
        theirs = _within(other.inked, self._own.vicinity)
        if not len(theirs) or (gap := abs(_gap(self._own.inked, theirs)[1])) > self._own.reach:
            return
        if will_follow:
            least, most = 0.0, max(gap, FOLLOWING * tolerance(other.fit.box.size))
        elif must_meet or gap <= TOUCHING:
            least, most = 0.0, TOUCHING
        else:
            least, most = max(KEPT_GAP * min(gap, 20), min(gap - 1, TOUCHING)), np.inf
        is_link = (must_meet and other.fit.loops) or (will_follow and self._own.fit.loops)
        has_angle = not (least or is_link)
        if len(points := _within(other.now.dense, self._own.vicinity)):
            contacts = self._contacts(other) if has_angle else np.zeros(0)
            self._relations.append(_Relation(other, points, least, most, has_angle, contacts))

    def _contacts(self, other: Placed) -> Floats:
        own = self._own.fit.dense
        near = np.flatnonzero(other.fit.distances(own) < APART)
        if len(near) * self._own.fit.length < ALONGSIDE * len(own):
            return np.zeros(0)
        return near[np.linspace(0, len(near) - 1, 7).astype(np.intp)[1:-1]] / len(own)

    def fault(self, form: Traced) -> Fault:
        size, growth = self._loose.fault(form) if self._loose else (0.0, None)
        worst, shift, place = 0.0, 0j, 0j
        for relation in self._relations:
            start, way = _gap(form.dense, relation.points)
            gap = abs(way)
            miss = max(gap - relation.most, relation.least - gap, 0)
            if miss > worst:
                place = start
                worst, shift = (
                    miss,
                    way if gap > relation.most else -way / (gap + TINY) * (miss + 0.5),
                )
            size += miss + (self._closing(form, relation.other) if relation.has_angle else 0)
            if len(relation.contacts):
                resting = form.dense[(relation.contacts * len(form.dense)).astype(np.intp)]
                size += max(0.0, relation.other.now.distances(resting).max() - TOUCHING)
        return Fault(size, shift, place, growth)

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

    def __init__(self, own: Placed, paths: Sequence[Points]) -> None:
        thinned = [np.append(path[:: 1 + len(path) // 24], path[-1]) for path in paths]
        points = np.concatenate(thinned)
        strokes = np.repeat(np.arange(len(paths)), [len(path) for path in thinned])
        near = own.fit.distances(points) < 0.8 * tolerance(own.fit.box.size)
        self._points, strokes = points[near], strokes[near]
        if not len(strokes):
            return
        nearest = own.inked[squared_gaps(self._points, own.inked).argmin(axis=1)]
        gaps = np.abs(nearest - self._points)
        # A point is inside the ink if it is deeper in the fit than the ink beside it is.
        self._sides = np.ones(len(gaps))
        if own.fit.loops:
            self._sides = np.sign(own.fit.depths(self._points) - own.fit.depths(nearest))
        self._touching = [strokes == stroke for stroke in np.unique(strokes[gaps < TOUCHING / 1.5])]
        self._needs = np.minimum(KEPT_GAP * gaps, CLEARANCE)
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


def _within(points: Points, box: Box) -> Points:
    x, y = points.real, points.imag
    return points[(x > box.left) & (x < box.right) & (y > box.top) & (y < box.bottom)]


def _gap(mine: Points, theirs: Points) -> tuple[complex, complex]:
    """The shortest way from the first points to the second, after the place where it starts."""
    row, column = divmod(int(squared_gaps(mine, theirs).argmin()), len(theirs))
    return mine.item(row), theirs.item(column) - mine.item(row)
