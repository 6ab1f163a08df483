"""Chains the stages of tidying."""

from collections.abc import Sequence
from dataclasses import replace

from algorithms.results import PageShape
from algorithms.shapes import Geometry, Line


def tidy(
    shapes: Sequence[PageShape], neighbours: Sequence[PageShape] = ()
) -> tuple[PageShape, ...]:
    return tuple(replace(s, geometry=_levelled(s.geometry)) for s in shapes)


def _levelled(geometry: tuple[Geometry, ...]) -> tuple[Geometry, ...]:
    match geometry:
        case [Line(start=(x0, y0), end=(x1, y1))] if abs(y1 - y0) < 0.12 * abs(x1 - x0):
            return (Line((x0, (y0 + y1) / 2), (x1, (y0 + y1) / 2)),)
    return geometry
