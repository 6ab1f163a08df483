"""A stroke read as lines, arcs and curves that join end to end."""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from algorithms.fitting import LineSums, fit_arc_between, fit_curve
from algorithms.fitting.bezier import EVEN_SHARES
from algorithms.geometry import Points, box_size, dot, intersection, turns
from algorithms.results import Segment
from algorithms.shapes import Curve, Geometry, Line, xy
from algorithms.signals import Trace

# A line is fitted without this share of its ink at each end, where the pen rounds the corner.
ROUNDING = 0.12
# Two lines meet where they cross, unless that is further from the ink's corner than this share
# of the shorter one.
MAX_REACH = 0.3
CLOSING_GAP = 0.1  # of the diagonal; ends that are nearer than this were meant to meet
# A curved piece gets the simplest geometry whose error is within this share of its length.
ARC_TOLERANCE = 0.012
CURVE_TOLERANCE = 0.005
# A small mean error can hide a wave whose peaks are cut, so a curve must also fill its ink's box.
PEAK_TOLERANCE = 2.2, 0.015  # pixels, or else this share of the box
CURVE_DEGREES = (4, 6, 9, 13)
MAX_CURVE_TURNING = 11.0  # radians; one Bézier curve cannot follow more

Axis = tuple[complex, complex]  # a point on a line, and the line's unit direction


def chain_segments(
    path: Trace, breaks: Sequence[int], kinds: Sequence[str], may_close: bool = False
) -> tuple[Segment, ...]:
    """A segment between each pair of `breaks`, which are rising indices into an even `path`.

    A kind is "line", "arc", "curve", or "bend" to take whichever of the last two suits. Ink
    before the first break and after the last is a hook: the end segments own it but ignore it.
    """
    spans = list(pairwise(breaks))
    axes = [
        line_axis(path, *span) if kind == "line" else None
        for span, kind in zip(spans, kinds, strict=True)
    ]
    joints = _joints(path, breaks, axes)
    if may_close and len(kinds) > 1 and abs(joints[0] - joints[-1]) < CLOSING_GAP * path.diagonal:
        middle, reach = (joints[0] + joints[-1]) / 2, CLOSING_GAP * path.diagonal
        joints[0] = joints[-1] = meeting_point(middle, axes[-1], axes[0], reach)
    pieces = [
        piece
        for i, span in enumerate(spans)
        for piece in _pieces(kinds[i], path, span, (joints[i], joints[i + 1]))
    ]
    starts = path.raw_indices(start for start, _ in pieces[1:])
    raw = pairwise([0, *starts, len(path.stroke) - 1])
    return tuple(
        Segment(shape.type, *span, shape) for (_, shape), span in zip(pieces, raw, strict=True)
    )


def line_axis(path: Trace, start: int, end: int) -> Axis:
    """The line that the ink between two corners follows."""
    trim = int((end - start) * ROUNDING)
    center, direction, _ = path.once(_line_sums).axis(start + trim, end - trim)
    return center, direction


def meeting_point(
    corner: complex, before: Axis | None, after: Axis | None, reach: float
) -> complex:
    """Where the pieces around an inked corner should join. A curved piece has no axis."""
    if before and after:
        crossing = intersection(*before, *after)
        if crossing is not None and abs(crossing - corner) <= reach:
            return crossing
    feet = [on + along * dot(along, corner - on) for on, along in filter(None, (before, after))]
    return sum(feet) / len(feet) if feet else corner


def _line_sums(path: Trace) -> LineSums:
    return LineSums(path.points)


def _joints(path: Trace, breaks: Sequence[int], axes: Sequence[Axis | None]) -> list[complex]:
    corners = [path.points.item(index) for index in breaks]
    lengths = [math.inf, *(abs(b - a) for a, b in pairwise(corners)), math.inf]
    sides = [None, *axes, None]
    return [
        meeting_point(corner, sides[i], sides[i + 1], MAX_REACH * min(lengths[i : i + 2]))
        for i, corner in enumerate(corners)
    ]


def _pieces(
    kind: str, path: Trace, span: tuple[int, int], ends: tuple[complex, complex]
) -> list[tuple[int, Geometry]]:
    """The geometry for a span, with where each part starts. Only a long curve has several."""
    first, last = span
    if kind == "line":
        return [(first, Line(xy(ends[0]), xy(ends[1])))]
    points = path.points[first : last + 1]
    length = float(np.abs(points[1:] - points[:-1]).sum())
    if kind != "curve" and abs(ends[1] - ends[0]) > 1e-3:  # no arc is pinned by a single point
        arc = fit_arc_between(points, *ends)
        if kind == "arc" or arc.error <= ARC_TOLERANCE * length:
            return [(first, arc.shape)]
    middle = (first + last) // 2
    may_split = last - first > 16 and path.are_raw_apart((first, middle, last))
    turning = np.abs(turns(points[2::2] - points[:-2:2])).sum() if last - first > 32 else 0
    if not may_split or turning <= MAX_CURVE_TURNING:
        for degree in CURVE_DEGREES:
            curve = fit_curve(points, degree, ends)
            if curve.error <= CURVE_TOLERANCE * length and _keeps_peaks(curve.shape, points):
                return [(first, curve.shape)]
        if not may_split:
            return [(first, curve.shape)]
    joint = path.points.item(middle)
    return [
        *_pieces("curve", path, (first, middle), (ends[0], joint)),
        *_pieces("curve", path, (middle, last), (joint, ends[1])),
    ]


def _keeps_peaks(curve: Curve, points: Points) -> bool:
    inked = box_size(points)
    lost = inked - box_size(curve.at(EVEN_SHARES))
    return all(
        short <= max(PEAK_TOLERANCE[0], PEAK_TOLERANCE[1] * whole)
        for short, whole in ((lost.real, inked.real), (lost.imag, inked.imag))
    )
