"""Describes a group's ink whatever the order, direction and number of its strokes.

The ink is first stretched round, which makes every rectangle a square, every triangle equilateral
and every ellipse a circle. A figure with n sides then shows in the n-th harmonic of its outline.
"""

from collections.abc import Sequence
from itertools import compress

import numpy as np

from algorithms.geometry import TINY, Floats, Indices, Points
from algorithms.grammar.groups import MAX_STROKES, Group
from algorithms.grammar.sheet import POINTS, Sheet, batches, hull_depths, projections

SAMPLES = 64
DIRECTIONS = 24
MAX_OPENING = 2.0  # radians without ink, seen from the middle; a wider mouth is no outline
LEAST_LENGTH = 4.6  # in radii: a line has 3.5, and no closed figure under 6
OPENING = 0  # the column that holds it


def outline_features(sheet: Sheet, groups: Sequence[Group]) -> tuple[list[Group], Floats]:
    """Those groups that are nearly closed, and a row of features for each."""
    kept, rows = [], []
    for batch in batches(len(groups)):
        ink = _Ink(sheet, groups[batch])
        closed = list(compress(groups[batch], _nearly_closed(sheet, ink)))
        if closed:
            ink = _Ink(sheet, closed)
            kept += closed
            rows.append(np.column_stack([*_roundness(ink), *_attitude(ink), *_making(sheet, ink)]))
    return kept, np.concatenate(rows) if rows else np.zeros((0, 0))


class _Ink:
    """Even samples along each group's strokes, as drawn and stretched round."""

    def __init__(self, sheet: Sheet, groups: Sequence[Group]) -> None:
        self.members: Indices = np.array([g + g[-1:] * (MAX_STROKES - len(g)) for g in groups])
        self.real = np.diff(self.members, prepend=-1) > 0  # false for the padding
        lengths = sheet.lengths[self.members] * self.real
        self.shares = lengths / lengths.sum(axis=1, keepdims=True)
        self.slots, self.points, self.steps = self._sampled(sheet)
        self.center = self.points.mean(axis=1, keepdims=True)
        self.weights = np.full(self.points.shape, 1 / SAMPLES)
        for _ in range(3):  # a short side counts for more once it has been stretched
            self._make_round()
        self.bearings = np.angle(self.round)
        ordered = np.sort(self.bearings, axis=1)
        self.openings = np.sort(np.diff(ordered, append=ordered[:, :1] + 2 * np.pi), axis=1)

    def stretched(self, vectors: Points) -> Points:
        return np.asarray(self._keep * vectors - self._fold * vectors.conj())

    def _sampled(self, sheet: Sheet) -> tuple[Indices, Points, Points]:
        marks = (np.arange(SAMPLES) + 0.5) / SAMPLES
        totals = self.shares.cumsum(axis=1)
        slots = (marks > totals.T[..., None]).sum(axis=0)
        rows = np.arange(len(slots))[:, None]
        along = (1 - (totals[rows, slots] - marks) / self.shares[rows, slots]) * (POINTS - 1)
        strokes, before = self.members[rows, slots], along.astype(np.intp).clip(0, POINTS - 2)
        steps = sheet.steps[strokes, before]
        points = sheet.points[strokes, before] + (along - before) * steps
        return slots, points, steps / (np.abs(steps) + TINY)

    def _make_round(self) -> None:
        self.center = (self.weights * self.points).sum(axis=1, keepdims=True)
        offsets = self.points - self.center
        spread = (self.weights * np.abs(offsets) ** 2).sum(axis=1, keepdims=True) * 1.001 + 1e-6
        lean = (self.weights * offsets**2).sum(axis=1, keepdims=True)
        long, short = (spread + np.abs(lean)) ** -0.5, (spread - np.abs(lean)) ** -0.5
        self._keep, self._fold = (
            (short + long) / 2,
            (short - long) / 2 * np.exp(1j * np.angle(lean)),
        )
        self.thinness, self.radius = np.log(short / long), np.sqrt(spread)
        self.round, self.round_steps = self.stretched(offsets), self.stretched(self.steps)
        paces = np.abs(self.round_steps) + TINY
        self.weights = paces / paces.sum(axis=1, keepdims=True)


def _nearly_closed(sheet: Sheet, ink: _Ink) -> list[bool]:
    lengths = (sheet.lengths[ink.members] * ink.real).sum(axis=1)
    long_enough = lengths > LEAST_LENGTH * ink.points.std(axis=1)
    closed: list[bool] = (long_enough & (ink.openings[:, -1] < MAX_OPENING)).tolist()
    return closed


def _roundness(ink: _Ink) -> list[Floats]:
    """The outline's form, which no stretch or rotation changes."""
    reach = projections(ink.round.T, DIRECTIONS).max(axis=1).T
    depths = hull_depths(ink.round, DIRECTIONS)
    headings = _clockwise(ink, ink.round_steps)
    radii = np.abs(ink.round)
    spokes = ink.round / (radii + TINY)
    outward = np.abs((headings * spokes.conj()).real)
    owned = (ink.slots[:, None] == np.arange(MAX_STROKES)[:, None]) * ink.weights[:, None]
    by_stroke = (owned @ np.dstack([depths, outward])) / (owned.sum(axis=2, keepdims=True) + TINY)
    swell = radii - (ink.weights * radii).sum(axis=1, keepdims=True)
    return [
        ink.openings[:, [-1, -2, -3]],
        np.sqrt(np.abs(np.fft.rfft(reach))[:, :9]),
        np.abs(_harmonics(headings, ink.weights, 10)),
        np.sqrt(np.abs(_harmonics(spokes, ink.weights * swell, 8))),
        np.sqrt(np.sort(depths, axis=1)[:, [32, 48, 57, 63]]),
        np.sort(radii, axis=1)[:, [0, 6, 57, 63]],
        np.sort(outward, axis=1)[:, [16, 32, 48, 60]],
        by_stroke.max(axis=1),
    ]


def _attitude(ink: _Ink) -> list[Floats]:
    """How the outline stands on the page, which parts a diamond from a rectangle."""
    offsets = ink.points - ink.center
    x, y = offsets.real, offsets.imag
    boxed = _spread_over_one(x) + 1j * _spread_over_one(y)
    drawn = _harmonics(_clockwise(ink, ink.steps), ink.weights, 8)[:, [0, 1, 2, 3, 7]]
    rounded = _harmonics(_clockwise(ink, ink.round_steps), ink.weights, 4)[:, 3]
    return [
        np.sort(projections(boxed.T, 8).max(axis=1)[1::2].T, axis=1),
        np.abs(drawn),
        drawn[:, [1, 3, 4]].real,
        rounded.real,
        np.abs(rounded.imag),
        ink.thinness,
    ]


def _making(sheet: Sheet, ink: _Ink) -> list[Floats]:
    """How the strokes share the outline, and how their ends meet."""
    counts = ink.real.sum(axis=1)
    ends = ink.stretched(sheet.ends[ink.members].reshape(len(counts), -1) - ink.center)
    real = ink.real.repeat(2, axis=1)
    apart = np.abs(ends[:, :, None] - ends[:, None]) + 9 * (np.eye(real.shape[1]) + ~real[:, None])
    to_end = apart.min(axis=2).clip(max=2) * real
    # An end may also land on the far half of its own stroke.
    halves = 2 * ink.slots + (np.arange(SAMPLES) + 0.5 > SAMPLES * _middles(ink))

    rows, columns = real.nonzero()
    to_ink = np.zeros(real.shape)
    misses = np.abs(ends[rows, columns, None] - ink.round[rows])
    to_ink[rows, columns] = np.where(halves[rows] != columns[:, None], misses, 2).min(axis=1)
    straight = np.abs(np.diff(sheet.ends))[:, 0] / sheet.lengths
    skips = np.maximum(np.diff(ink.members) - 1, 0)
    gaps = (to_end, to_ink.clip(max=2), np.abs(ends).clip(max=3) * real)
    return [
        np.log(counts),
        counts == 1,
        np.log1p(skips.sum(axis=1).clip(max=30)),
        (skips > 0).sum(axis=1),
        np.where(ink.real, ink.shares, 1).min(axis=1),
        ink.shares.max(axis=1),
        (ink.shares * straight[ink.members]).sum(axis=1),
        np.log((sheet.lengths[ink.members] * ink.real).sum(axis=1) / ink.radius[:, 0] + 1),
        *(gap.max(axis=1) for gap in gaps),
        *(gap.sum(axis=1) / (2 * counts) for gap in gaps),
        np.log(ink.radius.clip(4, 30)),  # small shapes are rougher
    ]


def _middles(ink: _Ink) -> Floats:
    """For each sample, the share of the group's length at which its stroke is half done."""
    return np.take_along_axis(ink.shares.cumsum(axis=1) - ink.shares / 2, ink.slots, axis=1)


def _clockwise(ink: _Ink, steps: Points) -> Points:
    """Unit steps, each reversed if need be so that all run the same way round."""
    sense = np.sign((ink.round.conj() * ink.round_steps).imag)
    return np.asarray(sense * steps / (np.abs(steps) + TINY))


def _harmonics(units: Points, weights: Floats, count: int) -> Points:
    terms = weights + 0j
    return np.column_stack([np.multiply(terms, units, out=terms).sum(axis=1) for _ in range(count)])


def _spread_over_one(values: Floats) -> Floats:
    low, high = values.min(axis=1, keepdims=True), values.max(axis=1, keepdims=True)
    return np.asarray((2 * values - low - high) / (high - low + 1e-6))
