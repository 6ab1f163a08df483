"""The spiral and helix tests."""

import math
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from algorithms.fitting import Fit, fit_circle, fit_helix, fit_spiral
from algorithms.geometry import TINY, box_center, box_size
from algorithms.primitives.paleosketch.outline import Outline, is_overtraced
from algorithms.shapes import Circle, Helix, Spiral

COIL_NDDE = 0.79
SPIRAL_RADIUS_RATIO = 0.9
SPIRAL_CLOSENESS = 0.25
SPIRAL_ERROR = 0.06  # of the diagonal, like the next
HELIX_ERROR = 0.07
HELIX_CHORD_RATIO = 0.2
HELIX_TRAVEL = 2.0
# An endless scribble is cut into no more parts than this, however often it turns.
MAX_TURNS = 32


@dataclass(frozen=True)
class SpiralMeasures:
    outline: Outline

    @cached_property
    def fit(self) -> Fit[Spiral]:
        return fit_spiral(self.outline.points)

    @property
    def error(self) -> float:
        return self.fit.error / self.outline.diagonal

    @cached_property
    def turns(self) -> list[Circle]:
        """A circle for each equal share of the turning, of a revolution or less."""
        count = min(math.ceil(self.outline.revolutions + TINY), MAX_TURNS)
        direction, points = self.outline.path.direction, self.outline.points
        turned = np.maximum.accumulate(np.abs(direction - direction[0]))
        cuts = turned.searchsorted(np.arange(count) * (turned[-1] / count)).tolist()
        spans = pairwise(sorted({*cuts, len(points) - 1}))
        return [fit_circle(points[start : end + 1]).shape for start, end in spans]

    @cached_property
    def radius(self) -> float:
        """The mean distance from the middle of the bounding box."""
        points = self.outline.points
        return float(np.abs(points - box_center(points)).sum()) / len(points) + TINY

    @property
    def radius_ratio(self) -> float:
        """That radius over the box's: 1 for a circle, however often it is traced."""
        size = box_size(self.outline.points)
        return self.radius / ((size.real + size.imag) / 4 + TINY)

    @cached_property
    def center_steps(self) -> list[float]:
        return [math.dist(a.center, b.center) for a, b in pairwise(self.turns)] or [0.0]

    @property
    def max_center_step(self) -> float:
        return max(self.center_steps)

    @property
    def center_closeness(self) -> float:
        """The mean step between the turns' centres, over the radius and the revolutions."""
        step = sum(self.center_steps) / len(self.center_steps)
        return step / self.radius / max(self.outline.revolutions, 1.0)

    @property
    def radii_monotone(self) -> bool:
        return len({a.radius < b.radius for a, b in pairwise(self.turns)}) == 1


def is_spiral(spiral: SpiralMeasures) -> bool:
    return (
        _is_coiled(spiral.outline)
        and spiral.radius_ratio <= SPIRAL_RADIUS_RATIO
        and spiral.radii_monotone
        and spiral.center_closeness <= SPIRAL_CLOSENESS
        and spiral.error <= SPIRAL_ERROR
    )


@dataclass(frozen=True)
class HelixMeasures:
    outline: Outline

    @cached_property
    def fit(self) -> Fit[Helix]:
        return fit_helix(self.outline.points)

    @property
    def error(self) -> float:
        return self.fit.error / self.outline.diagonal

    @property
    def travel(self) -> float:
        """How far the loops' centre moves, in loop radii."""
        helix = self.fit.shape
        radius = math.hypot(*helix.cos_axis, *helix.sin_axis) / math.sqrt(2)
        return math.dist(helix.start_center, helix.end_center) / (radius + TINY)


def is_helix(helix: HelixMeasures) -> bool:
    if not _is_coiled(helix.outline):
        return False
    if helix.outline.chord_ratio >= HELIX_CHORD_RATIO:
        return helix.error <= HELIX_ERROR
    # A tight coil is too long for its ends to seem apart, so its fit has to vouch for it.
    return helix.travel >= HELIX_TRAVEL and helix.error <= HELIX_ERROR / 2


def _is_coiled(outline: Outline) -> bool:
    return is_overtraced(outline) and outline.ndde >= COIL_NDDE
