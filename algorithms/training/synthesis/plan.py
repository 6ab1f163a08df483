"""What a writer means to draw, and the parts that plans are built from."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from algorithms.geometry import Floats, Points, turn_between, unit
from algorithms.learned.network import INK_KINDS

STRAIGHT, CURVED, HOOK = range(len(INK_KINDS))
UNKNOWN = -1
Kinds = NDArray[np.int8]

# Parts that meet at less than this angle flow into each other.
SMOOTH_TURN = math.radians(9)


@dataclass(frozen=True)
class Movement:
    """The path from one corner to the next, with the kind of ink at each point."""

    points: Points
    kinds: Kinds

    @classmethod
    def of(cls, points: Points, kind: int) -> "Movement":
        return cls(points, np.full(len(points), kind, dtype=np.int8))

    @property
    def start_direction(self) -> complex:
        return unit(self.points.item(1) - self.points.item(0))

    @property
    def end_direction(self) -> complex:
        return unit(self.points.item(-1) - self.points.item(-2))

    def continued(self, other: "Movement") -> "Movement":
        points = np.concatenate((self.points, other.points[1:]))
        return Movement(points, np.concatenate((self.kinds, other.kinds[1:])))

    def placed(self, start: complex, direction: complex) -> "Movement":
        """Moved to `start` and turned to set off in `direction`."""
        turned = (self.points - self.points[0]) * (direction / self.start_direction)
        return Movement(start + turned, self.kinds)

    def spanning(self, start: complex, end: complex) -> "Movement":
        """Moved, turned and scaled to run from `start` to `end`."""
        offsets = self.points - self.points[0]
        return Movement(start + offsets * ((end - start) / offsets[-1]), self.kinds)


@dataclass(frozen=True)
class Plan:
    movements: Sequence[Movement]
    form: str  # one of the network's FORMS
    figure: str | None = "none"  # one of its FIGURES, or None where people would disagree


def line(start: complex, end: complex) -> Movement:
    return Movement.of(start + (end - start) * shares(16), STRAIGHT)


def lines(vertices: Sequence[complex]) -> list[Movement]:
    return [line(start, end) for start, end in pairwise(vertices)]


def arc(sweep: float, length: float = 1.0) -> Movement:
    return from_heading(sweep * shares(12 + int(8 * abs(sweep))), length)


def from_heading(heading: Floats, length: float = 1.0) -> Movement:
    """The curved path that a pen takes when it steers by these angles at a steady pace."""
    steps = np.exp(1j * heading) * (length / len(heading))
    return Movement.of(np.concatenate(([0], steps.cumsum())), CURVED)


def flowing(parts: Sequence[Movement], least_corner: float) -> list[Movement] | None:
    """Merges parts that meet smoothly. None if a joint is neither smooth nor a clear corner."""
    movements = [parts[0]]
    for part in parts[1:]:
        last = movements[-1]
        turn = abs(turn_between(last.end_direction, part.start_direction))
        if turn < SMOOTH_TURN:
            movements[-1] = last.continued(part)
        elif turn < least_corner:
            return None
        else:
            movements.append(part)
    return movements


def chained(parts: Sequence[Movement], turns: Sequence[float]) -> list[Movement]:
    """The parts laid end to end, with these angles between them."""
    placed = [parts[0]]
    for part, turn in zip(parts[1:], turns, strict=True):
        last = placed[-1]
        placed.append(part.placed(last.points.item(-1), last.end_direction * cmath.rect(1, turn)))
    return placed


def least_corner(sloppiness: float) -> float:
    """The gentlest turn that still reads as a corner in this hand."""
    return math.radians(19 + 20 * sloppiness)


def least_sweep(sloppiness: float) -> float:
    """The gentlest bend that still reads as meant in this hand."""
    return math.radians(36 + 38 * sloppiness)


def shares(count: int) -> Floats:
    return np.arange(count) / (count - 1)


def log_uniform(rng: Generator, low: float, high: float) -> float:
    return low * math.pow(high / low, rng.random())


def either_sign(rng: Generator) -> int:
    return 1 if rng.random() < 0.5 else -1


def wander(rng: Generator, count: int, waves: float) -> Points:
    """Smooth random offsets of about unit size, which change direction about `waves` times."""
    knots = int(waves) + 4
    values = rng.standard_normal(2 * knots).view(np.complex128)
    cell, t = np.divmod(rng.random() * 0.999 + shares(count) * int(waves), 1)
    i, s = cell.astype(np.intp), 1 - t
    # A cubic B-spline, so that the offsets add no corners of their own.
    inner = values[i + 1] * (4 - t * t * (6 - 3 * t)) + values[i + 2] * (4 - s * s * (6 - 3 * s))
    return np.asarray((values[i] * s * s * s + inner + values[i + 3] * t * t * t) / 4)
