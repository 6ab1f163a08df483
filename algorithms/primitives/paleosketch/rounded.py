"""The arc, circle, ellipse and curve tests."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from algorithms.fitting import Fit, fit_arc, fit_circle, fit_curve, fit_ellipse
from algorithms.geometry import TINY, turns
from algorithms.primitives.paleosketch.outline import Outline, is_closed, is_overtraced
from algorithms.shapes import XY, Arc, Circle, Curve, Ellipse

# Errors are shares of the diagonal.
ARC_ERROR = 0.035
ARC_NDDE = 0.6
ARC_DCR = 6.0
ELLIPSE_ERROR = 0.04
ELLIPSE_NDDE = 0.63
ELLIPSE_LAPS = 0.8
ELLIPSE_AREA_ERROR = 0.35
CIRCLE_AXIS_RATIO = 1.35
CURVE_DEGREE = 5
CURVE_ERROR = 0.04
CURVE_DCR = 6.0
# The DCR misses a corner among tight bends, so no bend may be sharper than this, in radians.
CURVE_BEND = 1.2


@dataclass(frozen=True)
class ArcMeasures:
    outline: Outline

    @cached_property
    def fit(self) -> Fit[Arc]:
        return fit_arc(self.outline.points)

    @property
    def error(self) -> float:
        return self.fit.error / self.outline.diagonal

    @property
    def radius(self) -> float:
        return self.fit.shape.radius

    @property
    def area_error(self) -> float:
        arc = self.fit.shape
        return _area_error(self.outline, arc.center, arc.radius**2 * abs(arc.sweep) / 2)


def is_arc(arc: ArcMeasures) -> bool:
    outline = arc.outline
    if is_closed(outline) or is_overtraced(outline):
        return False
    return outline.dcr <= ARC_DCR and outline.ndde >= ARC_NDDE and arc.error <= ARC_ERROR


@dataclass(frozen=True)
class EllipseMeasures:
    outline: Outline

    @cached_property
    def fit(self) -> Fit[Ellipse]:
        return fit_ellipse(self.outline.points)

    @property
    def error(self) -> float:
        return self.fit.error / self.outline.diagonal

    @property
    def major_axis(self) -> float:
        return 2 * self.fit.shape.radius_x

    @property
    def minor_axis(self) -> float:
        return 2 * self.fit.shape.radius_y

    @cached_property
    def laps(self) -> float:
        """How many times the pen went round the centre."""
        spokes = self.outline.points - complex(*self.fit.shape.center)
        return abs(float(np.sum(turns(spokes)))) / math.tau

    @property
    def area_error(self) -> float:
        area = math.pi * self.major_axis * self.minor_axis / 4
        return _area_error(self.outline, self.fit.shape.center, area * self.laps)


def is_ellipse(ellipse: EllipseMeasures) -> bool:
    return (
        ellipse.outline.ndde >= ELLIPSE_NDDE
        and ellipse.laps >= ELLIPSE_LAPS
        and ellipse.error <= ELLIPSE_ERROR
        and ellipse.area_error <= ELLIPSE_AREA_ERROR
    )


@dataclass(frozen=True)
class CircleMeasures:
    ellipse: EllipseMeasures

    @cached_property
    def fit(self) -> Fit[Circle]:
        return fit_circle(self.ellipse.outline.points)

    @property
    def radius(self) -> float:
        return self.fit.shape.radius

    @property
    def axis_ratio(self) -> float:
        return self.ellipse.major_axis / (self.ellipse.minor_axis + TINY)

    @property
    def area_error(self) -> float:
        area = math.pi * self.radius**2 * self.ellipse.laps
        return _area_error(self.ellipse.outline, self.fit.shape.center, area)


def is_circle(circle: CircleMeasures) -> bool:
    return is_ellipse(circle.ellipse) and circle.axis_ratio <= CIRCLE_AXIS_RATIO


@dataclass(frozen=True)
class CurveMeasures:
    outline: Outline

    @cached_property
    def fit(self) -> Fit[Curve]:
        return fit_curve(self.outline.points, CURVE_DEGREE)

    @property
    def error(self) -> float:
        return self.fit.error / self.outline.diagonal


def is_curve(curve: CurveMeasures) -> bool:
    outline = curve.outline
    smooth = outline.dcr <= CURVE_DCR and outline.sharpest_bend <= CURVE_BEND
    return smooth and not is_closed(outline) and curve.error <= CURVE_ERROR


def _area_error(outline: Outline, center: XY, ideal: float) -> float:
    """How far the feature area is from the `ideal` one, from 0 to 1."""
    area = outline.area_about(complex(*center))
    return abs(area - ideal) / (max(area, ideal) + TINY)
