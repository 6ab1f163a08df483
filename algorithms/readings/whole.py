"""A stroke read as a single primitive."""

from collections.abc import Callable

from algorithms import fitting
from algorithms.geometry import Points
from algorithms.results import Segment
from algorithms.shapes import Geometry
from algorithms.signals import Trace

WHOLE_FITS: dict[str, Callable[[Points], fitting.Fit[Geometry]]] = {
    "line": fitting.fit_line,
    "arc": fitting.fit_arc,
    "circle": fitting.fit_circle,
    "ellipse": fitting.fit_ellipse,
    "curve": fitting.fit_curve,
    "spiral": fitting.fit_spiral,
    "helix": fitting.fit_helix,
}


def whole_segment(path: Trace, geometry: Geometry) -> Segment:
    """The segment that stands for all of the stroke, hooks included."""
    return Segment(geometry.type, 0, len(path.stroke) - 1, geometry)
