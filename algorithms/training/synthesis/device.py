"""A device that records a drawing: its size on screen, its grid, its rate and its clock."""

import cmath
import math
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from algorithms.geometry import TINY, Floats, Points, box_size, path_distances
from algorithms.ink import Stroke
from algorithms.training.synthesis.drawing import Drawing
from algorithms.training.synthesis.plan import log_uniform

SHORTEST_LEG = 9.0  # pixels


def record(rng: Generator, drawing: Drawing, jitter: float = 0.0) -> tuple[Stroke, Drawing]:
    """The stroke that arrives, and the drawing with its labels moved to that stroke's points."""
    if rng.random() < 0.5:
        drawing = drawing.reversed()
    if rng.random() < 0.15:
        drawing = _thinned(drawing, int(rng.integers(2, 4)))
    diagonal = abs(box_size(drawing.points))
    size = _size(rng, drawing, diagonal)
    points = drawing.points * cmath.rect(size / diagonal, rng.random() * math.tau)
    noise = min(jitter, size / 130)
    points = points + noise * rng.standard_normal(2 * len(points)).view(np.complex128)
    if rng.random() < 0.5:
        points = points.round()
    if rng.random() < 0.15:  # a zoomed view or a coarse digitiser
        points = points * log_uniform(rng, 1, 20)
    return Stroke(points.real, points.imag, _clock(rng, drawing.times, points)), drawing


def _size(rng: Generator, drawing: Drawing, diagonal: float) -> float:
    """The diagonal in pixels. People make a detailed drawing larger."""
    corners = np.zeros(0) if drawing.corners is None else drawing.corners
    along = path_distances(drawing.points)
    legs = np.diff(np.interp(corners, range(len(along)), along), prepend=0, append=along[-1])
    least = min(SHORTEST_LEG * diagonal / (legs.min() + TINY), 500.0)
    if rng.random() < 0.06 and along[-1] < 3 * diagonal:  # a tick, a dash or a small letter
        return log_uniform(rng, max(least, 5 * along[-1] / diagonal), least + 45)
    least = max(least, 45 + 12.0 * len(corners))
    return log_uniform(rng, least, least + 650)


def _clock(rng: Generator, times: Floats, points: Points) -> Floats | None:
    style = rng.random()
    if style < 0.25:
        return None
    if style < 0.45:  # evenly resampled ink, which says nothing about speed
        return path_distances(points)
    if style < 0.65:  # events that arrive in bursts
        tick = rng.uniform(1, 3) * times[-1] / len(times)
        return np.asarray(np.floor(times / tick + rng.normal(0, 0.2, len(times))) * tick)
    return times


def _thinned(drawing: Drawing, stride: int) -> Drawing:
    count = len(drawing.points)
    if count < stride * (24 + 8 * (0 if drawing.corners is None else len(drawing.corners))):
        return drawing
    kept = np.append(np.arange(0, count - 1, stride), count - 1)
    return replace(
        drawing,
        points=drawing.points[kept],
        times=drawing.times[kept],
        kinds=drawing.kinds[kept],
        corners=None if drawing.corners is None else drawing.corners / stride,
    )
