"""Synthesised ink for any test: simple shapes with known answers, and awkward strokes."""

from dataclasses import dataclass

import numpy as np

from algorithms.geometry import evenly_spaced, path_distances
from algorithms.ink import Stroke
from algorithms.signals import Trace

SHARES = np.linspace(0, 1, 600)


@dataclass(frozen=True)
class Figure:
    """An ideal path, about 200 pixels across, with its primitive and its interior corners."""

    primitive: str
    path: np.ndarray
    corners: tuple[complex, ...] = ()


def polyline(*vertices):
    return Figure("polyline", np.array(vertices, dtype=complex), vertices[1:-1])


def arc(center, radius, start, turns):
    """Points along a circle. `start` and `turns` are in revolutions."""
    return center + radius * np.exp(2j * np.pi * (start + turns * SHARES))


def regular(sides, skip=1):
    return polyline(*(100 * np.exp(2j * np.pi * skip * np.arange(sides + 1) / sides)))


FIGURES = {
    "line": Figure("line", np.array([0, 190 + 80j])),
    "arc": Figure("arc", arc(0, 100, 0.1, 0.45)),
    "shallow arc": Figure("arc", arc(0, 150, 0.1, 0.2)),
    "circle": Figure("circle", arc(0, 80, 0.2, 1)),
    "overtraced circle": Figure("circle", arc(0, 80, 0.2, -2.2)),
    "ellipse": Figure("ellipse", (arc(0, 80, 0, 1) + arc(0, 25, 0, -1)) * np.exp(0.5j)),
    "curve": Figure("curve", 240 * SHARES + 50j * np.sin(2 * np.pi * SHARES)),
    "spiral": Figure("spiral", arc(0, 15 + 85 * SHARES, 0, 3)),
    "helix": Figure("helix", arc(200 * SHARES, 45, 0.5, 4)),
    "vee": polyline(0, 80 + 160j, 160),
    "zigzag": polyline(0, 50 + 100j, 100, 150 + 100j, 200),
    "triangle": regular(3),
    "rectangle": polyline(0, 200, 200 + 120j, 120j, 0),
    "hexagon": regular(6),
    "star": regular(5, skip=2),
    "dee": Figure("complex", np.append(-100j, arc(0, 100, 0.25, -0.5)), (100j,)),
    "arch": Figure("complex", np.r_[-160, arc(0, 70, 0.5, 0.5), 160], (-70, 70)),
}


def stroke_of(points, t=None):
    points = np.asarray(points, dtype=complex)
    return Stroke(points.real, points.imag, t)


def trace_of(points, t=None):
    return Trace.of(stroke_of(points, t))


def jittered(points, noise, seed=0):
    """The points, each moved at random by about `noise` pixels on each axis."""
    return points + np.random.default_rng(seed).normal(0, noise, (len(points), 2)) @ [1, 1j]


def draw(path, step=3.0, noise=0.0, whole_pixels=False, seed=0):
    """The stroke of a pen that follows `path` at an even pace, sampled every `step` pixels."""
    length = path_distances(path)[-1]
    points = jittered(evenly_spaced(path, round(length / step) + 1), noise, seed)
    times = np.linspace(0, 2 * length, len(points))
    return stroke_of(points.round() if whole_pixels else points, times)


def _awkward_strokes():
    vee = evenly_spaced(FIGURES["vee"].path, 61)
    clock, long = 8.0 * np.arange(61), np.linspace(0, 1, 20_000)
    noise = jittered(np.zeros(20_000), 1)
    return {
        "one point": stroke_of([5 + 5j]),
        "a pen held still": stroke_of([5 + 5j] * 40),
        "barely more than a tap": stroke_of([0, 2 + 3j, 4, 1j]),
        "two points": stroke_of([0, 100 + 30j]),
        "two close points": stroke_of([0, 4]),
        "three points": stroke_of([0, 100, 100 + 100j]),
        "upright line": stroke_of(1j * clock),
        "there and back": stroke_of([0, 100, 0]),
        "shading on one line": stroke_of([0, 100] * 200),
        "trembling in place": stroke_of(noise[:2000].round()),
        "repeated points": stroke_of(vee.repeat(5)),
        "long rests at both ends": stroke_of(np.r_[[vee[0]] * 500, vee, [vee[-1]] * 500]),
        "no times": stroke_of(vee),
        "one time throughout": stroke_of(vee, 0 * clock),
        "repeated times": stroke_of(vee, clock // 32 * 32),
        "backward times": stroke_of(vee, -clock),
        "a clock that resets": stroke_of(vee, clock % 200),
        "huge offset": stroke_of(vee + 1e12 - 1e12j, clock + 1.8e12),
        "largest offset": stroke_of(vee + 9e14, clock),
        "huge size": stroke_of(vee * 1e12, clock),
        "one wild point": stroke_of(np.r_[vee[:20], 1e9, vee[20:]]),
        "20,000 points on a circle": stroke_of(300 * np.exp(2j * np.pi * long)),
        "20,000 points on a spiral": stroke_of(500 * long * np.exp(200j * np.pi * long)),
        "20,000 points of wandering": stroke_of(3 * noise.cumsum()),
        "20,000 points at random": stroke_of(200 * noise),
    }


AWKWARD = _awkward_strokes()
