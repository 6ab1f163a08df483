"""The 44 features of table 1 in Davalos, Paulson and Rajan, by name and in its order."""

from operator import attrgetter

import numpy as np

from algorithms.geometry import Floats
from algorithms.primitives.features.rubine import GestureFeatures, gesture_features
from algorithms.primitives.paleosketch import Measures
from algorithms.signals import Trace

# Where PaleoSketch's tests keep each of the first 31.
GEOMETRIC = {
    "endpoint_ratio": "outline.chord_ratio",
    "ndde": "outline.ndde",
    "dcr": "outline.dcr",
    "direction_slope": "outline.direction_slope",
    "max_curvature": "outline.max_curvature",
    "mean_curvature": "outline.mean_curvature",
    "corner_count": "polyline.corner_count",
    "line_error": "line.error",
    "line_area_error": "line.area_error",
    "arc_radius": "arc.radius",
    "arc_area_error": "arc.area_error",
    "curve_error": "curve.error",
    "polyline_pieces": "polyline.pieces",
    "polyline_line_share": "polyline.line_share",
    "polyline_area_error": "polyline.area_error",
    "polyline_error": "polyline.error",
    "ellipse_major_axis": "ellipse.major_axis",
    "ellipse_minor_axis": "ellipse.minor_axis",
    "ellipse_area_error": "ellipse.area_error",
    "circle_radius": "circle.radius",
    "circle_axis_ratio": "circle.axis_ratio",
    "circle_area_error": "circle.area_error",
    "spiral_radius_ratio": "spiral.radius_ratio",
    "spiral_center_closeness": "spiral.center_closeness",
    "spiral_max_center_step": "spiral.max_center_step",
    "spiral_radius": "spiral.radius",
    "spiral_radius_test": "spiral.radii_monotone",
    "complex_parts": "complex.part_count",
    "complex_curved_parts": "complex.curved_parts",
    "complex_line_share": "complex.line_share",
    "complex_rank": "complex.rank",
}
FEATURE_NAMES: tuple[str, ...] = (*GEOMETRIC, *GestureFeatures._fields)

_geometric_features = attrgetter(*GEOMETRIC.values())


def feature_vector(trace: Trace) -> Floats:
    """Take it as `trace.once(feature_vector)` to share the work between classifiers."""
    measures = trace.once(Measures)
    return np.array((*_geometric_features(measures), *gesture_features(measures.outline.path)))
