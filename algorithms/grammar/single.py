"""A stroke's own readings as a page shape, and whether a stroke with no company is one."""

from collections.abc import Sequence
from dataclasses import replace

from algorithms.grammar.boxes import Box
from algorithms.grammar.parts import CLOSED
from algorithms.grammar.paths import split_arrow
from algorithms.ink import Stroke
from algorithms.results import PageShape, Reading, ShapeReading, StrokeResult

LEAST_CONFIDENCE = 0.4
# The diagonal, in pixels, from which a lone stroke is too large to be a letter. Few letters are
# polygons, while a tall one may be any open stroke.
LONE_POLYGON, LONE_ROUND, LONE_OTHER = 48.0, 58.0, 84.0
# A joined-up word is wide, but no taller than its letters, and turns often.
WORD_HEIGHT, WORD_PIECES = 70.0, 4


def own_readings(result: StrokeResult) -> list[ShapeReading]:
    return [_reading(result), *map(_reading, result.alternatives)]


def page_shape(strokes: Sequence[int], readings: Sequence[ShapeReading]) -> PageShape:
    """The first reading, with the rest as its alternatives."""
    best, others = readings[0], sorted(readings[1:], key=lambda reading: -reading.confidence)
    return PageShape(
        best.shape,
        tuple(sorted(strokes)),
        best.confidence,
        best.geometry,
        tuple(others),
        best.head,
        best.shaft_segments,
    )


def own_shape(index: int, result: StrokeResult) -> PageShape:
    return page_shape((index,), own_readings(result))


def is_legible(result: StrokeResult) -> bool:
    """Whether the stroke has a reading that is worth putting in its place."""
    name = result.shape or result.primitive
    family = [r.confidence for r in result.alternatives if r.primitive in _KIN.get(name, ())]
    return name != "dot" and result.confidence + sum(family) >= LEAST_CONFIDENCE


def is_lone_shape(stroke: Stroke, result: StrokeResult) -> bool:
    box, name = Box.around(stroke.x, stroke.y), result.shape or result.primitive
    if name in CLOSED or name == "arrow":
        return box.size >= (LONE_POLYGON if result.shape in CLOSED else LONE_ROUND)
    joined_up = name in ("helix", "curve") or (
        name == "complex" and len(result.segments) >= WORD_PIECES
    )
    if joined_up and box.bottom - box.top < WORD_HEIGHT and _is_wiggly(stroke, box):
        return False
    return box.size >= LONE_OTHER and is_legible(result)


def with_parts(whole: PageShape, parts: Sequence[PageShape]) -> list[PageShape]:
    """A shape, and then those of its parts that are closed shapes in their own right."""
    return [whole, *(replace(p, part_of=whole.shape) for p in parts if p.shape in CLOSED)]


_KIN = {"line": ("arc", "curve"), "arc": ("line", "curve"), "curve": ("arc", "complex")}


def _is_wiggly(stroke: Stroke, box: Box) -> bool:
    climbed = float(abs(stroke.y[1:] - stroke.y[:-1]).sum())
    return climbed > max(3.5 * (box.bottom - box.top), 0.8 * (box.right - box.left))


def _reading(reading: Reading | StrokeResult) -> ShapeReading:
    geometry = tuple([segment.geometry for segment in reading.segments])
    if reading.shape == "arrow":
        return ShapeReading("arrow", reading.confidence, *split_arrow(geometry))
    return ShapeReading(reading.shape or reading.primitive, reading.confidence, geometry)
