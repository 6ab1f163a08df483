"""The complex test: the stroke as a chain of lines, arcs and curves."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from algorithms.primitives.paleosketch.outline import Outline
from algorithms.primitives.paleosketch.rounded import ArcMeasures, CurveMeasures, is_arc, is_curve
from algorithms.primitives.paleosketch.straight import LineMeasures, is_line

# What each kind costs in an interpretation. A polyline costs one for each side.
RANKS = {"line": 1, "arc": 2, "curve": 3}
SHORTEST_PART = 4  # steps
# No part holds a bend this sharp, in radians, so such ink is split without fitting it.
CORNER_BEND = 0.9
# Bounds the work on an endless scribble. What is left then counts as curves.
MAX_SPLITS = 48


class Part(NamedTuple):
    kind: str
    start: int
    end: int


@dataclass(frozen=True)
class ComplexMeasures:
    outline: Outline

    @cached_property
    def parts(self) -> list[Part]:
        return _rejoined(self.outline, _split(self.outline))

    @property
    def part_count(self) -> int:
        return len(self.parts)

    @property
    def curved_parts(self) -> int:
        return sum(part.kind != "line" for part in self.parts)

    @property
    def line_share(self) -> float:
        return 1 - self.curved_parts / self.part_count

    @property
    def rank(self) -> int:
        return sum(RANKS[part.kind] for part in self.parts)


def is_complex(chain: ComplexMeasures) -> bool:
    return chain.part_count > 1 and chain.curved_parts > 0


def _split(outline: Outline) -> list[Part]:
    """Cuts at the sharpest bend, again and again, until each part is a primitive."""
    parts, pending = [], [(0, len(outline.path) - 1)]
    splits = 0
    while pending:
        start, end = pending.pop()
        kind = _kind(outline, start, end)
        if kind or splits == MAX_SPLITS:
            parts.append(Part(kind or "curve", start, end))
            continue
        cut = _sharpest(outline, start, end)
        pending += [(cut, end), (start, cut)]
        splits += 1
    return parts


def _sharpest(outline: Outline, start: int, end: int) -> int:
    first, last = start + SHORTEST_PART, end - SHORTEST_PART
    cut = first + int(outline.bends[first:last].argmax())
    turning = outline.path.turning  # a bend spans two points, and the cut is at the sharper
    return cut + (abs(turning.item(cut + 1)) > abs(turning.item(cut)))


def _kind(outline: Outline, start: int, end: int) -> str | None:
    """The simplest primitive that the ink between two points passes for."""
    if end - start <= 2 * SHORTEST_PART:
        return "line"
    if outline.bends[start + SHORTEST_PART : end - SHORTEST_PART].max() > CORNER_BEND:
        return None
    part = outline.part(start + 1, end - 1)  # the first and last steps round the corners
    if is_line(LineMeasures(part)):
        return "line"
    if is_arc(ArcMeasures(part)):
        return "arc"
    return "curve" if is_curve(CurveMeasures(part)) else None


def _rejoined(outline: Outline, parts: list[Part]) -> list[Part]:
    """Undoes each cut whose two sides make a line or an arc."""
    if len(parts) < 3:
        return parts
    joined = [parts[0]]
    for part in parts[1:]:
        start = joined[-1].start
        kind = _kind(outline, start, part.end)
        if kind in ("line", "arc"):
            joined[-1] = Part(kind, start, part.end)
        else:
            joined.append(part)
    return joined
