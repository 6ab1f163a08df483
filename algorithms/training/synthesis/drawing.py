"""Ink in training: a path in time, with whatever is known of its meaning."""

import cmath
import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from algorithms.geometry import Floats, Points, box_size, centroid
from algorithms.training.synthesis.plan import Kinds


@dataclass(frozen=True)
class Drawing:
    points: Points
    times: Floats
    kinds: Kinds
    corners: Floats | None  # places among the points; None where nobody labelled them
    form: str | None
    figure: str | None

    def reversed(self) -> "Drawing":
        corners = None if self.corners is None else len(self.points) - 1 - self.corners[::-1]
        times = self.times[-1] - self.times[::-1]
        return replace(
            self, points=self.points[::-1], times=times, kinds=self.kinds[::-1], corners=corners
        )

    def warped(self, rng: Generator, strength: float = 1.0) -> "Drawing":
        """Stretched along a random axis and gently bent, too little to change any label."""
        points = (self.points - centroid(self.points)) / abs(box_size(self.points))
        stretch = cmath.rect(rng.uniform(0, 0.16), rng.random() * math.tau)
        bend, swell = rng.normal(0, 0.05, 4).view(np.complex128)
        warp = stretch * points.conj() + bend * points * points + swell * np.abs(points) ** 2
        return replace(self, points=points + strength * warp)

    def unfinished(self, share: float) -> "Drawing":
        """The first part of a stroke that has no corners. Its form is still open."""
        kept = slice(int(share * len(self.points)))
        return Drawing(
            self.points[kept], self.times[kept], self.kinds[kept], self.corners, None, None
        )
