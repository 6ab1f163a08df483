"""Labelled ink as training drawings, and new drawings cut and joined from it.

A network that sees a few symbols many times learns the symbols. Cutting them up and joining
the pieces afresh keeps the texture of real hands and loses the symbols.
"""

import cmath
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import TypeVar

import numpy as np
from numpy.random import Generator

from algorithms.errors import InputError
from algorithms.geometry import box_size, unit
from algorithms.ink import Sample, Stroke, StrokeLabels
from algorithms.signals import Trace
from algorithms.training.feature_table import stroke_labels
from algorithms.training.synthesis import angular, catalogue
from algorithms.training.synthesis.drawing import Drawing
from algorithms.training.synthesis.plan import CURVED, STRAIGHT, UNKNOWN, log_uniform

FORM_OF_PRIMITIVE = {"arc": "bow", "circle": "round", "ellipse": "round"}
FIGURE_OF_SHAPE = {
    "triangle": "3 sides",
    **dict.fromkeys(("square", "rectangle", "diamond", "quadrilateral"), "4 sides"),
    "pentagon": "5 sides",
    "hexagon": "6 sides",
    "polygon": "many sides",
    "star": "star",
    "arrow": "arrow",
}
MIN_DIAGONAL = 12.0  # pixels; smaller marks have no shape to learn
HOOK_REACH = 0.13  # of the diagonal: files do not say where their hooks end

Item = TypeVar("Item")


class RealInk:
    """Draws augmented strokes from a labelled file, rare labels more often than their share."""

    def __init__(self, samples: Iterable[Sample]) -> None:
        labelled = [
            (sample.label, drawing)
            for sample in samples
            for stroke, labels in zip(sample.strokes, stroke_labels(sample), strict=True)
            if (
                drawing := _drawing(
                    stroke, labels, sample.shape if len(sample.strokes) == 1 else None
                )
            )
        ]
        self.drawings = [drawing for _, drawing in labelled]
        per_label = Counter((label, drawing.form) for label, drawing in labelled)
        self._odds = np.cumsum([per_label[label, d.form] ** -0.5 for label, d in labelled])
        self._cornered = [d for d in self.drawings if d.corners is not None and len(d.corners)]
        self._sides = [sides for d in self._cornered if (sides := _pieces(d, STRAIGHT))]
        self._bends = [bend for d in self._cornered for bend in _pieces(d, CURVED)]
        smooth = [d for d in self.drawings if d.form in ("bow", "curve", "round")]
        self._bends += [middle for d in smooth if (middle := _middle(d))]

    def whole(self, rng: Generator) -> Drawing:
        drawing = self.drawings[int(np.searchsorted(self._odds, rng.random() * self._odds[-1]))]
        # A free curve stays one however it is stretched.
        return drawing.warped(rng, 1.8 if drawing.form in ("curve", "helix") else 1.0)

    def recombined(self, rng: Generator) -> Drawing:
        if not self._sides:
            return self.whole(rng)
        style = rng.random()
        if style < 0.25:
            return _cropped(rng, _pick(rng, self._cornered)).warped(rng)
        sides = _pick(rng, self._sides)  # from one stroke, so that they share a hand
        if style < 0.65 or not self._bends:
            return _along_plan(rng, sides)
        pieces = [_pick(rng, sides if rng.random() < 0.55 else self._bends) for _ in range(4)]
        pieces = [*pieces[: rng.integers(1, 5)], _pick(rng, self._bends)]
        return _chained(rng, [pieces[i] for i in rng.permutation(len(pieces))])


def _pick(rng: Generator, items: Sequence[Item]) -> Item:
    return items[int(rng.integers(len(items)))]


def _drawing(stroke: Stroke, labels: StrokeLabels, shape: str | None) -> Drawing | None:
    trace = Trace.of(stroke)
    if trace.diagonal < MIN_DIAGONAL or (labels.corners is None and labels.primitive is None):
        return None
    form = FORM_OF_PRIMITIVE.get(labels.primitive or "", labels.primitive)
    if form is None and labels.pieces == "C":
        form = "curve"
    marked = labels.interior_corners(stroke)
    if any(not 0 < corner < len(stroke) for corner in marked):
        message = f"a stroke of {len(stroke):,} points has corners at {marked}; they count from 0"
        raise InputError("invalid_sample", message)
    kinds = np.full(len(trace), UNKNOWN, dtype=np.int8)
    if form not in (None, "complex"):
        kinds[:] = STRAIGHT if form in ("line", "polyline") else CURVED
    elif labels.corners is not None and labels.pieces:
        for start, piece in zip((0, *marked), labels.pieces, strict=False):
            kinds[start:] = STRAIGHT if piece == "L" else CURVED
    corners = None if labels.corners is None else np.array(marked, dtype=np.float64)
    if corners is None and form not in (None, "polyline", "complex"):
        corners = np.zeros(0)
    from_an_end = np.minimum(trace.distances, trace.length - trace.distances)
    kinds[from_an_end < HOOK_REACH * trace.diagonal] = UNKNOWN
    figure = FIGURE_OF_SHAPE.get(shape or "", None if form in (None, "polyline") else "none")
    return Drawing(trace.points, trace.times, kinds, corners, form, figure)


def _middle(drawing: Drawing) -> Drawing | None:
    """A smooth stroke without its ends, whose hooks would be unlabelled corners in a chain."""
    inner = np.flatnonzero(drawing.kinds == CURVED)
    if len(inner) < 12:
        return None
    middle = _slice(drawing, int(inner[0]), int(inner[-1]))
    turning = Trace.of(Stroke(middle.points.real, middle.points.imag)).with_count(32).turning
    return middle if np.abs(turning).max() < 0.9 and np.ptp(turning.cumsum()) > 1.6 else None


def _slice(drawing: Drawing, start: int, end: int) -> Drawing:
    corners = np.zeros(0) if drawing.corners is None else drawing.corners
    inside = corners[(corners > start) & (corners < end)] - start
    span = slice(start, end + 1)
    kinds = drawing.kinds[span]
    form = "complex" if CURVED in kinds else "polyline"
    return Drawing(drawing.points[span], drawing.times[span], kinds, inside, form, None)


def _breaks(drawing: Drawing) -> list[int]:
    assert drawing.corners is not None
    return [0, *drawing.corners.astype(int).tolist(), len(drawing.points) - 1]


def _pieces(drawing: Drawing, kind: int) -> list[Drawing]:
    """The pieces of this kind that lie between two corners, and so have no hooks."""
    size = abs(box_size(drawing.points))
    pieces = [_slice(drawing, *span) for span in pairwise(_breaks(drawing)[1:-1])]
    return [
        replace(piece, kinds=np.full(len(piece.kinds), kind, dtype=np.int8))
        for piece in pieces
        if len(piece.points) > 5
        and piece.kinds[len(piece.kinds) // 2] == kind
        and abs(piece.points[-1] - piece.points[0]) > size / 4
    ]


def _cropped(rng: Generator, drawing: Drawing) -> Drawing:
    """A run of whole pieces."""
    breaks = _breaks(drawing)
    first, last = sorted(rng.choice(len(breaks), 2, replace=False))
    part = _slice(drawing, breaks[first], breaks[last])
    large = abs(box_size(part.points)) > max(abs(box_size(drawing.points)) / 2.5, MIN_DIAGONAL)
    return part if large and last - first > 1 else drawing


def _along_plan(rng: Generator, sides: Sequence[Drawing]) -> Drawing:
    """A new polyline or polygon, with real sides."""
    planner = angular.polygon if rng.random() < 0.6 else angular.polyline
    plan = catalogue.planned(rng, planner, 0.95)
    pieces = []
    for movement in plan.movements:
        side = _pick(rng, sides)
        offsets = (side.points - side.points[0]) / (side.points[-1] - side.points[0])
        # A side's own bow is lessened, as it may now meet its neighbour at a gentler angle.
        offsets = offsets.real + 1j * offsets.imag * rng.uniform(-0.8, 0.8)
        pieces.append(replace(side, points=offsets * (movement.points[-1] - movement.points[0])))
    return _joined(pieces, plan.form, plan.figure)


def _chained(rng: Generator, pieces: Sequence[Drawing]) -> Drawing:
    placed, heading = [], 1 + 0j
    for piece in pieces:
        points = piece.points.conj() if rng.random() < 0.5 else piece.points
        path = Trace.of(Stroke(points.real, points.imag)).with_count(8)
        turn = heading * cmath.rect(1, angular.corner_turn(rng, 1.8)) / unit(path.steps.item(0))
        scale = turn * log_uniform(rng, 0.45, 1) / path.diagonal
        placed.append(replace(piece, points=points * scale))
        heading = unit(path.steps.item(-1) * turn)
    return _joined(placed, "complex", "none")


def _joined(pieces: Sequence[Drawing], form: str, figure: str | None) -> Drawing:
    steps = np.concatenate([[0], *(np.diff(piece.points) for piece in pieces)])
    # Each piece keeps its rhythm, but all take about as long.
    waits = np.concatenate([[0], *(np.diff(p.times) / np.ptp(p.times) * 500 for p in pieces)])
    kinds = np.concatenate([pieces[0].kinds[:1], *(piece.kinds[1:] for piece in pieces)])
    corners = np.cumsum([len(piece.points) - 1.0 for piece in pieces[:-1]])
    return Drawing(steps.cumsum(), waits.cumsum(), kinds, corners, form, figure)
