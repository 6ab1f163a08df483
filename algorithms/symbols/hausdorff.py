"""Template matching by the modified Hausdorff distance (Dubuisson and Jain, 1994).

Ink is a cloud of points, so the number, order and direction of its strokes do not matter.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from algorithms.geometry import TINY, Points, centroid, path_distances, root_mean_square
from algorithms.ink import Stroke
from algorithms.symbols.recognizer import joined
from algorithms.symbols.templates import TemplateMatcher

POINTS = 48
# The rest were found by trial. A stroke counts as at least this share of the longest, or the
# dot of an exclamation mark would get no point.
LEAST_STROKE = 0.08
SLOPE_WEIGHT = 0.4  # a right angle between two points' slopes is twice this far
SLOPE_REACH = 0.5  # of the step between points
ROUNDING = 0.5  # 0 keeps a symbol's proportions, and 1 stretches it until it is as tall as wide
THINNEST = 0.3
BATCH = 128  # templates at a time, so that the table of distances stays in the cache


class HausdorffMatcher(TemplateMatcher):
    """Ignores place and size, and forgives some stretch. Which way up a symbol is matters."""

    kind = "hausdorff"
    doubtful_distance = 0.28  # in the ink's root-mean-square radii

    @staticmethod
    def describe(strokes: Sequence[Stroke]) -> NDArray[np.float32]:
        """A column for each point: its place, its slope, and its squared size in those four."""
        points, steps = _cloud(strokes)
        points = points - centroid(points)
        width, height = _spreads(points)
        both = np.array([points, steps])
        points, steps = both.real / width + 1j * both.imag / height
        radius = root_mean_square(np.abs(points)) + TINY
        # Squaring doubles the angle, which makes a slope the same in both directions.
        slopes = SLOPE_WEIGHT * (steps / (np.abs(steps) + TINY)) ** 2
        rows = np.array([points.real / radius, points.imag / radius, slopes.real, slopes.imag])
        return np.vstack((rows, (rows * rows).sum(axis=0), np.ones(POINTS)), dtype=np.float32)

    @staticmethod
    def distances(drawn: NDArray[Any], templates: NDArray[Any]) -> NDArray[Any]:
        # |a - b|² = -2 a·b + |b|² + |a|², which is one matrix product for all the pairs.
        probe = np.vstack((-2 * drawn[:4], drawn[5], drawn[4])).T
        batches = range(0, templates.shape[-1], BATCH)
        return np.concatenate([_modified(probe, templates[..., i : i + BATCH]) for i in batches])


def _modified(probe: NDArray[Any], templates: NDArray[Any]) -> NDArray[Any]:
    """The larger of the two directed distances, each a mean where Hausdorff's is a maximum."""
    squares = (probe @ templates.reshape(len(templates), -1)).reshape(POINTS, POINTS, -1)
    directed = [np.sqrt(np.abs(squares.min(axis=axis))).mean(axis=0) for axis in (0, 1)]
    return np.asarray(np.maximum(*directed))


def _cloud(strokes: Sequence[Stroke]) -> tuple[Points, Points]:
    """Points spread evenly over the ink, and the pen's step across each."""
    ink = joined(strokes)
    ink = ink - ink[0]
    along = path_distances(ink)
    lasts = np.cumsum([len(stroke) for stroke in strokes]) - 1
    starts, ends = along[np.append(0, lasts[:-1] + 1)], along[lasts]
    lengths = ends - starts
    shares = np.maximum(lengths, LEAST_STROKE * lengths.max() + TINY)
    bounds = np.append(0, shares.cumsum()) * (POINTS / shares.sum())
    places = np.arange(POINTS) + 0.5
    owners = bounds.searchsorted(places) - 1
    # Each point lies at the middle of its share of one stroke, and no step crosses a pen-up.
    marks = places + np.array([[-SLOPE_REACH], [0], [SLOPE_REACH]]) - bounds[owners]
    through = (marks / np.diff(bounds)[owners]).clip(0, 1)
    before, points, after = np.interp(starts[owners] + through * lengths[owners], along, ink)
    is_dot = lengths[owners] < LEAST_STROKE * lengths.max()
    return points, np.where(is_dot, 0, after - before)


def _spreads(points: Points) -> tuple[float, float]:
    width, height = root_mean_square(points.real), root_mean_square(points.imag)
    least = THINNEST * max(width, height) + TINY
    return max(width, least) ** ROUNDING, max(height, least) ** ROUNDING
