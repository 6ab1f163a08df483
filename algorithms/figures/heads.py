"""Arrowheads: open, closed, filled or of one barb, from ink in any order."""

import cmath
import math
from dataclasses import dataclass, replace

import numpy as np

from algorithms.figures.paths import Path, lines_through
from algorithms.geometry import Points, distance_to_segment, path_distances

WIDEST = math.radians(75)  # from the shaft, for the mean of two barbs
LONE_BARB = math.radians(12), math.radians(65)
LEAST_BARB = 3.0  # pixels
SECOND_BARB = 0.22  # of the first; anything shorter is only the pen turning at the tip
BASES = (1.0, 0.85, 0.7)  # how far along the barbs a base may cross them, since they overshoot it
FILLED = 1.9  # ink, in lengths of the head's outline
SHADING = 3.0  # pixels between the lines that fill a head
MOST_SHADING = 12


@dataclass(frozen=True)
class Head:
    """As seen from its tip, when the arrow points along x."""

    kind: str
    barbs: tuple[complex, ...]
    neck: float = 0.0  # where the shaft ends: at the tip, or behind it

    def symmetric(self) -> "Head":
        if len(self.barbs) == 1:
            return self
        left, right = self.barbs
        barb = -cmath.rect((abs(left) + abs(right)) / 2, (_spread(left) + _spread(right)) / 2)
        neck = barb.real if self.neck and self.kind != "outlined" else self.neck
        return replace(self, barbs=(barb.conjugate(), barb), neck=neck)

    def geometry(self, tip: complex, heading: complex) -> Path:
        left, right = self.barbs[0], self.barbs[-1]
        points = [left, 0j] if self.kind == "barb" else [left, 0j, right]
        if self.kind == "outlined":
            points += [complex(self.neck), left]
        elif self.kind in ("triangular", "filled"):
            points.append(left)
        if self.kind == "filled":
            lines = min(2 + int(abs(left - right) / SHADING), MOST_SHADING)
            for share in np.arange(1, lines) / lines:
                points += [left + (right - left) * share, 0j]
        return lines_through([tip + point * heading for point in points])


def fit_head(runs: list[Points], neck: complex, heading: complex) -> tuple[Head, complex] | None:
    """The head that some ink forms on a shaft that ends at `neck`, and the place of its tip."""
    seen = (np.concatenate(runs) - neck) / heading
    # The foremost ink, unless that is far to one side.
    tip: complex = seen.item((seen.real - 0.35 * np.abs(seen.imag)).argmax())
    seen = seen - tip
    if kite := _kite(seen, -tip.real):
        return kite, neck + tip * heading
    barbs = [seen.item((np.abs(seen) * (side * seen.imag > 0)).argmax()) for side in (1, -1)]
    barbs = [barb for barb, side in zip(barbs, (1, -1), strict=True) if side * barb.imag > 0]
    longest = max(map(abs, barbs), default=0)
    barbs = [barb for barb in barbs if abs(barb) > SECOND_BARB * longest and _spread(barb) > 0.08]
    if not barbs or longest < LEAST_BARB:
        return None
    if len(barbs) == 1:
        is_barb = LONE_BARB[0] < _spread(barbs[0]) < LONE_BARB[1]
        return (Head("barb", (barbs[0],)), neck + tip * heading) if is_barb else None
    if sum(map(_spread, barbs)) > 2 * WIDEST:
        return None
    length = sum(path_distances(run).item(-1) for run in runs)
    return _two_barbed(seen, barbs[0], barbs[1], -tip.real, length), neck + tip * heading


def _kite(ink: Points, neck: float) -> Head | None:
    """A diamond between the shaft and the tip, as a class diagram has."""
    left, right = ink.item(ink.imag.argmax()), ink.item(ink.imag.argmin())
    is_behind = all(0.3 * neck > barb.real > 0.7 * neck for barb in (left, right))
    if not is_behind or min(left.imag, -right.imag) < LEAST_BARB:
        return None
    is_closed = all(
        np.abs(ink - (barb + neck) / 2).min() < abs(barb.imag) / 3 for barb in (left, right)
    )
    return Head("outlined", (left, right), neck) if is_closed else None


def _two_barbed(ink: Points, left: complex, right: complex, neck: float, length: float) -> Head:
    def is_inked(middle: complex, share: float = 1.0) -> bool:
        """Whether ink runs from each barb to this place, apart from the ink of the barbs."""
        halfway = [((barb + middle) * share / 2, barb) for barb in (left, right)]
        return all(
            np.abs(ink - point).min() < 0.55 * distance_to_segment(point, 0j, barb)
            for point, barb in halfway
        )

    base = (left + right) / 2
    for share in BASES:
        if is_inked(base, share):
            is_filled = length > FILLED * (abs(left) + abs(right) + abs(left - right))
            kind, back = "filled" if is_filled else "triangular", share * base.real
            return Head(kind, (share * left, share * right), back if neck < back / 2 else 0)
        if share == 1 and 0.75 * base.real < neck < 0.35 * base.real and is_inked(neck):
            return Head("outlined", (left, right), neck)
    return Head("v", (left, right))


def _spread(barb: complex) -> float:
    return abs(cmath.phase(-barb))
