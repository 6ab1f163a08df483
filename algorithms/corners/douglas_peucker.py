"""Douglas and Peucker's line simplification (Wolin's thesis, II.B.1 and figure 15)."""

from dataclasses import dataclass

from algorithms.corners.candidates import evenly_resampled
from algorithms.corners.explanation import Explanation, steps_from
from algorithms.corners.straws import without_collinear, without_hooks
from algorithms.corners.tunable import tunable
from algorithms.geometry import farthest_from_chord
from algorithms.signals import Trace


@dataclass(frozen=True)
class Settings:
    points_per_diagonal: int = tunable(80, 20, 160, "Resampled steps per diagonal", "ours")
    chord_share: float = tunable(0.1, 0.01, 0.5, "Deviation that splits, over the chord", "lab")
    least_share: float = tunable(0.02, 0.002, 0.2, "Least such deviation, in diagonals", "ours")
    line_ratio: float = tunable(0.95, 0.8, 1.0, "Chord over path across a false corner", "ours")
    hook_share: float = tunable(0.08, 0.0, 0.3, "A hook's reach over the diagonal", "ours")


DEFAULTS = Settings()


def find_corners(trace: Trace, settings: Settings = DEFAULTS) -> list[int]:
    """The raw indices of the interior corners."""
    path = evenly_resampled(trace, settings.points_per_diagonal)
    corners = [0, *sorted(_splits(path, trace.diagonal, settings)), len(path) - 1]
    # A side that runs parallel to the chord is split anywhere along it.
    corners = without_collinear(path, corners, settings.line_ratio)
    return path.raw_indices(without_hooks(path, corners, settings.hook_share * trace.diagonal))


def explain(trace: Trace, settings: Settings = DEFAULTS) -> Explanation:
    path = evenly_resampled(trace, settings.points_per_diagonal)
    splits = [("split", corner, None) for corner in _splits(path, trace.diagonal, settings)]
    steps = steps_from(path, [0, len(path) - 1], splits)
    return Explanation(tuple(find_corners(trace, settings)), steps=steps)


def _splits(path: Trace, diagonal: float, settings: Settings) -> list[int]:
    """The points at which the stroke is split, in the order that they are found."""
    splits, anchor, floaters = [], 0, [len(path) - 1]
    while floaters:
        points = path.points[anchor : floaters[-1] + 1]
        chord = abs(points.item(-1) - points.item(0))
        farthest, deviation = farthest_from_chord(points)
        limit = max(settings.chord_share * chord, settings.least_share * diagonal)
        if deviation > limit and 0 < farthest < len(points) - 1:
            splits.append(anchor + farthest)
            floaters.append(anchor + farthest)
        else:
            anchor = floaters.pop()
    return splits
