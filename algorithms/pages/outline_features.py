"""What the network is told of an outline. The order and direction of its strokes play no part."""

import math
from collections.abc import Sequence

import numpy as np

from algorithms.geometry import Floats, Indices, Points, angles, box_center, box_size, spread_along
from algorithms.pages.features import Features

SAMPLES = 160
SECTORS = 32
GRID = 8
HARMONICS = 13


def outline_features(paths: Sequence[Points]) -> Features:
    runs = spread_along(paths, SAMPLES)
    points = np.concatenate([(run[1:] + run[:-1]) / 2 for run in runs])
    steps = np.concatenate([np.diff(run) for run in runs])
    extent = box_size(points) + (1 + 1j)
    points = points - box_center(points)
    boxed: Points = np.asarray(points.real / extent.real + 1j * points.imag / extent.imag)
    # Stretched round, every triangle looks alike, as does every ellipse and parallelogram.
    points = points - points.mean()
    spread = float(np.vdot(points, points).real) / len(points) + 1
    lean = complex(points @ points) / len(points) / spread
    squash = lean / (1 + math.sqrt(1 - abs(lean) ** 2))
    rounded, headings = (z - squash * z.conj() for z in (points, steps))
    radii = np.abs(rounded)
    radii /= radii.mean() + 1e-9
    sectors = _bins(angles(rounded), SECTORS)
    outer, inner = np.zeros(SECTORS), np.full(SECTORS, 2.0)
    np.maximum.at(outer, sectors, radii)
    np.minimum.at(inner, sectors, radii)
    is_inked = outer > 0
    outer, inner = (np.where(is_inked, profile - 1, 0) for profile in (outer, inner))
    directions = _histogram(headings)
    profiles = np.array([outer, inner, directions / 8])
    rows = (
        4 * profiles[:2].ravel(),
        ~is_inked,
        directions,
        _histogram(steps),
        np.sqrt(np.abs(np.fft.rfft(profiles)[:, :HARMONICS])).ravel(),
        _occupancy(boxed),
        _reaches(boxed),
        [lean.real, lean.imag, abs(lean), math.log(extent.real / extent.imag) / 2],
        [np.abs(steps).sum() / abs(extent) / 3, min(math.log(abs(extent) / 100), 2) / 2],
    )
    return np.concatenate(rows, dtype=np.float32).clip(-8, 8)


def _bins(turned: Floats, count: int) -> Indices:
    return np.asarray(np.rint(turned * (count / math.tau)).astype(np.intp) % count)


def _histogram(vectors: Points) -> Floats:
    """How much of the ink runs along each axis."""
    counts = np.bincount(_bins(2 * angles(vectors), SECTORS), minlength=SECTORS)
    return np.asarray(np.sqrt(counts * (SECTORS / len(vectors))))


def _occupancy(boxed: Points) -> Floats:
    x, y = (((part + 0.5) * GRID).astype(np.intp) for part in (boxed.real, boxed.imag))
    cells = y.clip(0, GRID - 1) * GRID + x.clip(0, GRID - 1)
    return np.asarray(np.sqrt(np.bincount(cells, minlength=GRID**2) * (24 / len(boxed))))


def _reaches(boxed: Points) -> Floats:
    """How far the ink reaches in each direction, once its box is made square."""
    along = boxed[:, None] * np.exp(-1j * np.arange(SECTORS) * (math.tau / SECTORS))
    return np.asarray(10 * (along.real.max(axis=0) - 0.55))
