"""Previews of a stroke that is still being drawn: steady, and no dearer as the stroke grows.

A corner that the pen has left well behind is pinned. While fresh readings keep the pinned
corners they are shown whole, so a triangle shows as one. When a reading drops one, the ink behind
the pen is drawn through the pins and only the rest is read. On a long stroke that ink is settled
for good, and never read again.
"""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from algorithms import methods
from algorithms.ink import Stroke
from algorithms.methods import CornerFinder, PrimitiveRecognizer
from algorithms.pipeline import corner_at, recognize
from algorithms.readings import chain_segments, plain_figure
from algorithms.results import Corner, Reading, Segment, StrokeResult
from algorithms.signals import Trace

# A corner is well behind when this much ink follows it. Shares are of the unsettled diagonal.
BEHIND_PIXELS, BEHIND_SHARE, BEHIND_SHARE_IF_UNSURE = 40.0, 0.25, 0.5
SURE = 0.9
HOOK_SHARE = 0.2
SAME_CORNER_SHARE = 0.07
# The limits that bound a preview's cost.
MAX_POINTS = 1024
MAX_PINNED = 14
MAX_LENGTH_IN_DIAGONALS = 16
LINE_RATIO = 0.95


class LiveReader:
    """Follows one open stroke. Each call is given all the points so far."""

    def __init__(
        self,
        corners: str | CornerFinder = methods.DEFAULT_CORNERS,
        primitives: str | PrimitiveRecognizer = methods.DEFAULT_PRIMITIVES,
    ) -> None:
        self._methods = methods.corner_finder(corners), methods.primitive_recognizer(primitives)
        self._settled = _Behind(0, (), ())
        self._pinned: list[int] = []

    def preview(self, stroke: Stroke) -> StrokeResult:
        window = _Window(stroke, self._settled.end)
        result = window.read(self._methods, self._pinned)
        self._unpin_mistakes(window, result)
        behind, pinned = self._settled, self._pinned
        long = window.trace.length > MAX_LENGTH_IN_DIAGONALS * window.trace.diagonal
        crowded = len(pinned) > MAX_PINNED
        if pinned and (long or crowded or not set(pinned) <= set(_indices(result))):
            corners = [corner_at(stroke, index) for index in pinned]
            behind = behind.extended(corners, window.chain_through(pinned))
            window = _Window(stroke, behind.end)
            result = window.read(self._methods, [])
            if long or crowded:
                self._settled, pinned = behind, []
        elif long:
            self._settled = behind.extended(result.corners, result.segments)
            return behind.followed_by(result)
        self._pinned = sorted({*pinned, *window.well_behind(result)})
        return behind.followed_by(result)

    def _unpin_mistakes(self, window: "_Window", result: StrokeResult) -> None:
        """More ink can show that a corner was only a hook, or the tight end of an ellipse."""
        if not result.corners and result.confidence >= SURE:
            self._pinned = []
        elif self._pinned and self._pinned[0] not in _indices(result):
            is_hook = self._settled.end == 0 and window.is_near_start(self._pinned[0])
            self._pinned = self._pinned[1:] if is_hook else self._pinned


@dataclass(frozen=True)
class _Behind:
    """The reading of the ink up to the point `end`."""

    end: int
    corners: tuple[Corner, ...]
    segments: tuple[Segment, ...]

    def extended(self, corners: Sequence[Corner], segments: Sequence[Segment]) -> "_Behind":
        return _Behind(segments[-1].end, (*self.corners, *corners), (*self.segments, *segments))

    def followed_by(self, tail: StrokeResult) -> StrokeResult:
        if not self.segments:
            return tail
        segments = self.segments + (() if tail.primitive == "dot" else tail.segments)
        straight = all(segment.kind == "line" for segment in segments)
        figure = plain_figure(segments) if len(segments) <= MAX_PINNED else None
        return StrokeResult(
            self.corners + tail.corners,
            "polyline" if straight else "complex",
            figure.shape if figure else None,
            tail.confidence,
            figure.segments if figure else segments,
            (),
        )


class _Window:
    """The unsettled ink, thinned to a bounded number of points. It speaks in raw indices."""

    def __init__(self, stroke: Stroke, start: int) -> None:
        self._stroke = stroke
        last = len(stroke) - 1
        kept = np.append(np.arange(start, last, 1 + (last - start) // MAX_POINTS), last)
        times = None if stroke.t is None else stroke.t[kept]
        self.trace = Trace.of(Stroke(stroke.x[kept], stroke.y[kept], times))
        self._kept: list[int] = kept.tolist()

    def read(
        self, chosen: tuple[CornerFinder, PrimitiveRecognizer], pinned: Sequence[int]
    ) -> StrokeResult:
        """The window's result, with each corner that is near a pinned one moved onto it."""
        result = recognize(self.trace.stroke, *chosen)
        moves = self._onto_pins(_indices(result), pinned)

        def raw(index: int) -> int:
            return moves.get(index, self._kept[index])

        def moved(reading: Reading | StrokeResult) -> tuple[Segment, ...]:
            return tuple(replace(s, start=raw(s.start), end=raw(s.end)) for s in reading.segments)

        indices = sorted({raw(corner.index) for corner in result.corners})
        return replace(
            result,
            corners=tuple(corner_at(self._stroke, index) for index in indices),
            segments=moved(result),
            alternatives=tuple(replace(one, segments=moved(one)) for one in result.alternatives),
        )

    def well_behind(self, result: StrokeResult) -> list[int]:
        share = BEHIND_SHARE if result.confidence >= SURE else BEHIND_SHARE_IF_UNSURE
        latest = self.trace.length - max(BEHIND_PIXELS, share * self.trace.diagonal)
        return [corner for corner in _indices(result) if self._distance(corner) <= latest]

    def is_near_start(self, corner: int) -> bool:
        return self._distance(corner) < HOOK_SHARE * self.trace.diagonal

    def chain_through(self, corners: Sequence[int]) -> list[Segment]:
        """The ink up to the last of these corners, as a segment for each stretch."""
        ends = [self._kept[0], *corners]
        distances = [self._distance(end) for end in ends]
        steps = 16  # points to a stretch
        places = np.interp(np.arange(len(corners) * steps + 1) / steps, range(len(ends)), distances)
        path, breaks = self.trace.at_distances(places), range(0, len(places), steps)
        kinds = [
            "line" if path.chord_ratio(*span) > LINE_RATIO else "bend" for span in pairwise(breaks)
        ]
        segments = zip(chain_segments(path, breaks, kinds), pairwise(ends), strict=True)
        return [replace(segment, start=start, end=end) for segment, (start, end) in segments]

    def _onto_pins(self, found: Sequence[int], pinned: Sequence[int]) -> Mapping[int, int]:
        moves: dict[int, int] = {}
        for pin in pinned:
            place = self._distance(pin)
            gaps = {i: abs(self.trace.distances.item(i) - place) for i in found if i not in moves}
            nearest = min(gaps, key=gaps.__getitem__, default=None)
            if nearest is not None and gaps[nearest] <= SAME_CORNER_SHARE * self.trace.diagonal:
                moves[nearest] = pin
        return moves

    def _distance(self, raw_index: int) -> float:
        return self.trace.distances.item(bisect_left(self._kept, raw_index))


def _indices(result: StrokeResult) -> list[int]:
    return [corner.index for corner in result.corners]
