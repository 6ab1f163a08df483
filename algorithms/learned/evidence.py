"""The network's opinion of one stroke, as probabilities and candidate corners."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from algorithms.geometry import Floats, running_total
from algorithms.learned import view
from algorithms.learned.network import FIGURES, FORMS, TOO_FINE, Layers, forward
from algorithms.signals import Trace

FAINTEST_PEAK = math.log(0.04 / 0.96)
LEAST_GAP = 3  # points between two corners, or between a corner and an end
SNAP_SHARES = np.linspace(0, 1, 9)[:, None]


class Peak(NamedTuple):
    place: int  # an index into the even path
    log_odds: float


@dataclass(frozen=True)
class Evidence:
    path: Trace  # even, with each peak moved onto the sharpest raw point near it
    first: int  # the ink between the hooks
    last: int
    peaks: list[Peak]
    forms: dict[str, float]  # log probabilities
    figures: dict[str, float]
    curved_totals: Floats  # prefix sums of each point's probability of being curved

    @property
    def corners(self) -> list[int]:
        return [peak.place for peak in self.peaks if peak.log_odds > 0]

    def curvedness(self, start: int, end: int) -> float:
        totals = self.curved_totals
        return (totals.item(end + 1) - totals.item(start)) / (end + 1 - start)


def gather(trace: Trace, layers: Layers) -> Evidence:
    evidence = _look(trace, layers, zoom=1)
    if evidence.figures[TOO_FINE] > math.log(0.5):
        return _look(trace, layers, view.CLOSE_ZOOM)
    return evidence


def _look(trace: Trace, layers: Layers, zoom: int) -> Evidence:
    path = view.even_path(trace, zoom)
    points, stroke = forward(layers, view.describe(path))
    corner, straight, curved, hook = points.T
    inked = np.flatnonzero(hook < np.maximum(straight, curved))
    first, last = (
        (inked.item(0), inked.item(-1)) if len(inked) > len(path) / 2 else (0, len(path) - 1)
    )
    peaks = _peaks(corner)
    # A corner outranks a hook: the ink beyond it is a leg, however short.
    sure = [peak.place for peak in peaks if peak.log_odds > 0]
    first = 0 if sure and sure[0] < first + LEAST_GAP else first
    last = len(path) - 1 if sure and sure[-1] > last - LEAST_GAP else last
    peaks = [peak for peak in peaks if first + LEAST_GAP <= peak.place <= last - LEAST_GAP]
    path = _snapped(path, trace, [peak.place for peak in peaks])
    logits = stroke.tolist()
    return Evidence(
        path,
        first,
        last,
        _one_per_raw_point(peaks, path),
        _log_probabilities(FORMS, logits[: len(FORMS)]),
        _log_probabilities(FIGURES, logits[len(FORMS) :]),
        running_total(0.5 + 0.5 * np.tanh((curved - straight) / 2)),
    )


def _peaks(log_odds: Floats) -> list[Peak]:
    """Local maxima. Two that no dip parts are one corner."""
    inner = log_odds[1:-1]
    tops = np.flatnonzero(
        (inner > np.maximum(log_odds[:-2], FAINTEST_PEAK)) & (inner >= log_odds[2:])
    )
    peaks: list[Peak] = []
    for index in (tops + 1).tolist():
        peak = Peak(index, log_odds.item(index))
        if peaks and _same_corner(peaks[-1], peak, log_odds):
            peak = max(peaks.pop(), peak, key=lambda peak: peak.log_odds)
        peaks.append(peak)
    return peaks


def _same_corner(before: Peak, after: Peak, log_odds: Floats) -> bool:
    gap = after.place - before.place
    if gap > 2 * LEAST_GAP:
        return False
    dip = min(before.log_odds, after.log_odds) - log_odds[before.place : after.place].min()
    return gap < LEAST_GAP or bool(dip < 1)


def _snapped(path: Trace, raw: Trace, indices: list[int]) -> Trace:
    """Even points straddle a corner, so give each one the raw point that juts out furthest."""
    if not indices:
        return path
    at = np.array(indices)
    low, high = path.source[at - 1], path.source[at + 1]
    nearby = (low + 0.5 + SNAP_SHARES * (high - low)).astype(np.intp)
    outward = 2 * path.points[at] - path.points[at - LEAST_GAP] - path.points[at + LEAST_GAP]
    jut = ((raw.points[nearby] - path.points[at]) * outward.conj()).real
    chosen = nearby[jut.argmax(axis=0), np.arange(len(at))]
    points, source = path.points.copy(), path.source.copy()
    points[at], source[at] = raw.points[chosen], raw.source[chosen]
    return Trace(path.stroke, points, source)


def _one_per_raw_point(peaks: list[Peak], path: Trace) -> list[Peak]:
    """Sparse ink may have several peaks between two raw points, and only one can be a corner."""
    by_strength = sorted(peaks, key=lambda peak: peak.log_odds)
    strongest = {path.source.item(peak.place): peak for peak in by_strength}
    return sorted(peak for raw, peak in strongest.items() if 0 < raw < len(path.stroke) - 1)


def _log_probabilities(names: tuple[str, ...], logits: list[float]) -> dict[str, float]:
    top = max(logits)
    total = top + math.log(sum(math.exp(logit - top) for logit in logits))
    return {name: logit - total for name, logit in zip(names, logits, strict=True)}
