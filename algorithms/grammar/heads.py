"""Whether some ink is an arrow's head, and which kind.

Everything here is in the shaft's frame: the shaft arrives at zero, heading along x.
"""

import cmath
import math
from dataclasses import dataclass

import numpy as np

from algorithms.geometry import TINY, Points
from algorithms.grammar.sheet import distances_to_path

MAX_MISFIT = 1.0
MAX_TWIST = math.radians(50)  # between the head's axis and the shaft's
LEAST_SPREAD, MAX_SPREAD = math.radians(9), math.radians(76)  # of a barb from the axis
FILLED = 1.7  # ink this many times the head's perimeter is shading


@dataclass(frozen=True)
class Head:
    kind: str
    outline: list[complex]  # symmetric, to be drawn as one polyline
    neck: complex  # where the shaft should end
    misfit: float


def fit_heads(ink: Points) -> list[Head]:
    """The heads that the ink may be, best first. `ink` has a row of points for each stroke."""
    found = [head for corners in _corner_choices(ink.ravel()) for head in _heads(ink, *corners)]
    return sorted((head for head in found if head.misfit < MAX_MISFIT), key=lambda h: h.misfit)


def _corner_choices(points: Points) -> list[tuple[complex, complex, complex]]:
    """Guesses at the tip and the ends of the two barbs."""
    choices = []
    for sweep in (0.35, 1.0):
        left = points.item((points.imag - sweep * points.real).argmax())
        right = points.item((-points.imag - sweep * points.real).argmax())
        tip = points.item(
            (np.abs(points - left) + np.abs(points - right) + 0.3 * points.real).argmax()
        )
        choices.append((tip, left, right))
    return list(dict.fromkeys(choices))


def _heads(ink: Points, tip: complex, left: complex, right: complex) -> list[Head]:
    short, long = sorted((abs(left - tip), abs(right - tip)))
    angles = cmath.phase(tip - right), cmath.phase(tip - left)
    spread, twist = (angles[0] - angles[1]) / 2, abs(sum(angles)) / 2
    if short < 0.25 * long + TINY or not LEAST_SPREAD < spread < MAX_SPREAD or twist > MAX_TWIST:
        return []
    size = (short + long) / 2
    depth = size * math.cos(spread)
    # The shaft may stop anywhere from short of the barbs to just past the tip.
    axis = np.array([tip, (left + right) / 2])
    astray = distances_to_path(np.zeros(1, dtype=complex), axis).item() / size
    posture = (twist / MAX_TWIST) ** 2 / 2 + (astray / 0.7) ** 2 + (1 - short / long) ** 2 / 2
    if posture > MAX_MISFIT:
        return []
    point = complex(tip.real)
    barb = point - cmath.rect(size, -spread)
    vee, base = [barb, point, barb.conjugate()], point - depth
    triangle = _misfit(ink, [left, tip, right, left], size)
    if np.abs(np.diff(ink)).sum() > FILLED * (short + long + abs(left - right)):
        triangle = min(triangle, 0.3)
    heads = [
        Head("v", vee, point, posture + _misfit(ink, [left, tip, right], size)),
        Head("triangular", [*vee, barb], base, posture + triangle),
    ]
    for inset in (0.35, 0.5, 0.65):
        heads += _outlined(ink, (tip, left, right), vee, inset, posture + 0.1)
    return heads


def _outlined(
    ink: Points,
    corners: tuple[complex, complex, complex],
    vee: list[complex],
    inset: float,
    cost: float,
) -> list[Head]:
    """A V that is drawn as an outline, with an inner V behind the outer."""

    def dart(left: complex, tip: complex, right: complex) -> list[complex]:
        return [left, tip, right, tip + inset * ((left + right) / 2 - tip), left]

    def chevron(left: complex, tip: complex, right: complex) -> list[complex]:
        back = inset * ((left + right) / 2 - tip)
        return [left - back, tip, right - back, right, tip + back, left, left - back]

    tip, left, right = corners
    size = abs(vee[1] - vee[0])
    neck = vee[1] + inset * (vee[0].real - vee[1])
    return [
        Head("outlined", form(*vee), neck, cost + _misfit(ink, form(left, tip, right), size))
        for form in (dart, chevron)
    ]


def _misfit(ink: Points, vertices: list[complex], size: float) -> float:
    """Ink that is off the figure, and parts of the figure that have no ink."""
    figure = np.array(vertices)
    stray = distances_to_path(ink[:, ::2].ravel(), figure)
    probes = figure[:-1, None] + np.diff(figure)[:, None] * [0.25, 0.5, 0.75]
    bare = np.abs(probes.reshape(-1, 1) - ink.ravel()).min(axis=1)
    return float((stray**2).mean() / 0.17**2 + (bare**2).mean() / 0.17**2) / size**2
