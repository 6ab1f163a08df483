"""PaleoSketch's own corner finder (Wolin's thesis, II.B.1 and figure 16): grow a line."""

from dataclasses import dataclass

from algorithms.corners.candidates import Motion, evenly_resampled, uncrowded
from algorithms.corners.explanation import Explanation, interior, signal_along
from algorithms.corners.straws import without_collinear, without_hooks
from algorithms.corners.tunable import tunable
from algorithms.signals import Trace


@dataclass(frozen=True)
class Settings:
    points_per_diagonal: int = tunable(80, 20, 160, "Resampled steps per diagonal", "ours")
    run_ratio: float = tunable(0.98, 0.8, 0.999, "Chord over path at which a run ends", "lab")
    neighbourhood: int = tunable(5, 1, 20, "Shortest run, and reach to a sharper point", "lab")
    window: int = tunable(2, 1, 8, "Points to either side for curvature", "ours")
    line_ratio: float = tunable(0.95, 0.8, 1.0, "Chord over path across a false corner", "ours")
    hook_share: float = tunable(0.08, 0.0, 0.3, "A hook's reach over the diagonal", "ours")


DEFAULTS = Settings()


def find_corners(trace: Trace, settings: Settings = DEFAULTS) -> list[int]:
    """The raw indices of the interior corners."""
    path = evenly_resampled(trace, settings.points_per_diagonal)
    curvature, reach = path.once(Motion, settings.window).curvature, settings.neighbourhood
    firsts = (max(corner - reach, 1) for corner in _run_ends(path, settings)[1:-1])
    sharpest = {first + int(curvature[first : first + 2 * reach + 1].argmax()) for first in firsts}
    corners = uncrowded([0, *sorted(sharpest), len(path) - 1], -curvature, reach)
    corners = without_collinear(path, corners, settings.line_ratio)
    return path.raw_indices(without_hooks(path, corners, settings.hook_share * trace.diagonal))


def explain(trace: Trace, settings: Settings = DEFAULTS) -> Explanation:
    path = evenly_resampled(trace, settings.points_per_diagonal)
    curvature = path.once(Motion, settings.window).curvature
    return Explanation(
        tuple(find_corners(trace, settings)),
        (signal_along(path, "curvature", "rad/px", curvature),),
        interior(path, _run_ends(path, settings)),
    )


def _run_ends(path: Trace, settings: Settings) -> list[int]:
    """Each run grows until it fails the line test, and the next starts one point earlier."""
    points, least_per_step = path.points.tolist(), settings.run_ratio * path.spacing
    ends, start, shortest = [0], 0, settings.neighbourhood
    for index, point in enumerate(points):
        steps = index - start
        if steps > shortest and abs(point - points[start]) < least_per_step * steps:
            start = index - 1
            ends.append(start)
    return [*ends, len(points) - 1]
