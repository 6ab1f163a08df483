"""Rubine's 13 gesture features (1991), which say how a stroke was drawn."""

import math
from typing import NamedTuple

import numpy as np

from algorithms.geometry import box_size, unit
from algorithms.signals import Trace

SPEED_WINDOW = 2  # points to either side; one step alone measures the clock's jitter


class GestureFeatures(NamedTuple):
    """In pixels, radians and milliseconds."""

    start_cosine: float
    start_sine: float
    diagonal_length: float
    diagonal_angle: float
    endpoint_distance: float
    endpoint_cosine: float
    endpoint_sine: float
    stroke_length: float
    total_rotation: float
    absolute_rotation: float
    squared_rotation: float
    max_speed: float
    total_time: float


def gesture_features(path: Trace) -> GestureFeatures:
    """The features of an evenly spaced path, so that the sampling rate does not move them."""
    point, turning = path.points.item, path.turning
    start, chord = unit(point(min(2, len(path) - 1)) - point(0)), point(-1) - point(0)
    box = box_size(path.points)
    return GestureFeatures(
        start.real,
        start.imag,
        abs(box),
        math.atan2(box.imag, box.real),
        abs(chord),
        unit(chord).real,
        unit(chord).imag,
        path.length,
        float(turning.sum()),
        float(np.abs(turning).sum()),
        float(turning @ turning),
        float(path.speed(SPEED_WINDOW).max()),
        path.times.item(-1) - path.times.item(0),
    )
