"""Why a finder chose its corners, as plain values. Every index refers to the raw points."""

from collections.abc import Sequence
from dataclasses import dataclass

from algorithms.geometry import Floats
from algorithms.results import Segment
from algorithms.shapes import Geometry
from algorithms.signals import Trace


@dataclass(frozen=True)
class Signal:
    """A graph along the stroke, with the levels that the finder compares it with."""

    name: str
    unit: str
    places: tuple[float, ...]  # among the raw points; 2.5 is between two
    distances: tuple[float, ...]  # along the ink, in pixels
    values: tuple[float, ...]
    thresholds: tuple[float, ...]


@dataclass(frozen=True)
class Step:
    """One change to the corners: `add`, `split`, `merge`, `remove` or `restore`."""

    action: str
    corner: int
    corners: tuple[int, ...]  # the interior corners after the change
    error: float | None  # root-mean-square, in pixels: of the merged piece, or else the whole fit


@dataclass(frozen=True)
class Subset:
    """The best subset of one size, and the factor by which losing a corner raises its error."""

    corners: tuple[int, ...]
    error: float  # mean squared, in pixels², with the noise floor
    ratio: float | None  # None when no corner is left to lose


@dataclass(frozen=True)
class Elbow:
    """The subsets from largest to smallest. The first whose ratio passes the threshold wins."""

    subsets: tuple[Subset, ...]
    threshold: float
    chosen: int  # its place in `subsets`


@dataclass(frozen=True)
class Explanation:
    """`steps` lead on from `candidates`. Hooks and collinear corners may be dropped after them."""

    corners: tuple[int, ...]
    signals: tuple[Signal, ...] = ()
    candidates: tuple[int, ...] = ()
    steps: tuple[Step, ...] = ()
    segments: tuple[Segment, ...] = ()  # the lines, arcs and curves of a finder that fits them
    elbow: Elbow | None = None


def signal_along(path: Trace, name: str, unit: str, values: Floats, *thresholds: float) -> Signal:
    count = len(values)  # a direction belongs to a step, so there is one fewer
    places, distances = path.source[:count].tolist(), path.distances[:count].tolist()
    return Signal(name, unit, tuple(places), tuple(distances), tuple(values.tolist()), thresholds)


def direction_along(path: Trace) -> Signal:
    return signal_along(path, "direction", "rad", path.direction)


def interior(path: Trace, corners: Sequence[int]) -> tuple[int, ...]:
    """The raw indices of a list of corners on `path`, without its ends."""
    return tuple(path.raw_indices(corners[1:-1]))


def steps_from(
    path: Trace, start: Sequence[int], changes: Sequence[tuple[str, int, float | None]]
) -> tuple[Step, ...]:
    """Replays (action, corner, error) changes, each of which adds a corner or takes it away."""
    corners, steps = set(start), []
    for action, corner, error in changes:
        corners ^= {corner}
        (raw,) = path.raw_indices([corner])
        steps.append(Step(action, raw, interior(path, sorted(corners)), error))
    return tuple(steps)


def segment_on(path: Trace, start: int, end: int, geometry: Geometry) -> Segment:
    first, last = path.raw_indices([start, end])
    return Segment(geometry.type, first, last, geometry)
