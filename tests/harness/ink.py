"""Plain synthetic strokes in their wire form, placed where the canvas has no controls."""

import numpy as np
from numpy.typing import NDArray

from tests.harness.channel import Ink


def triangle(points: int = 61) -> Ink:
    along = np.linspace(0, 3, points)
    x = np.interp(along, range(4), [100, 220, 340, 104])
    return _timed(x, np.interp(along, range(4), [460, 250, 460, 462]))


def circle(points: int = 48) -> Ink:
    angle = np.linspace(0, 2 * np.pi, points)
    return _timed(560 + 100 * np.cos(angle), 360 + 100 * np.sin(angle))


def scribble(points: int, seed: int = 0) -> Ink:
    """A wandering line that is no shape."""
    heading = np.cumsum(np.random.default_rng(seed).normal(0, 0.4, points))
    return _timed(400 + np.cumsum(4 * np.cos(heading)), 400 + np.cumsum(4 * np.sin(heading)))


def _timed(x: NDArray[np.float64], y: NDArray[np.float64]) -> Ink:
    times = [8.0 * index for index in range(len(x))]
    return {"x": x.round(2).tolist(), "y": y.round(2).tolist(), "t": times}


def line(start: tuple[float, float], end: tuple[float, float], points: int = 16) -> Ink:
    return _timed(np.linspace(start[0], end[0], points), np.linspace(start[1], end[1], points))


def moved(ink: Ink, dx: float, dy: float, scale: float = 1) -> Ink:
    return _timed(np.array(ink["x"]) * scale + dx, np.array(ink["y"]) * scale + dy)
