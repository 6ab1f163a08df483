"""Features reshaped to suit a Gaussian, and to one spread so that one ridge suits them all."""

from dataclasses import dataclass

import numpy as np

from algorithms.geometry import TINY, Floats
from algorithms.primitives.features import FEATURE_NAMES

LENGTHS = (
    *("arc_radius", "ellipse_major_axis", "ellipse_minor_axis", "circle_radius"),
    *("spiral_max_center_step", "spiral_radius", "endpoint_distance", "stroke_length"),
)
PER_LENGTH = ("direction_slope", "max_curvature", "mean_curvature")
CLOCKWISE = ("direction_slope", "total_rotation")
# These three were found by trial. TAIL is the share of training values clipped at each end.
TAIL = 0.002
KNEE = 0.2  # of the median size; the scale is linear below it and logarithmic above
SPREAD = 0.4

_DIAGONAL = FEATURE_NAMES.index("diagonal_length")
_POWERS = 1.0 * np.isin(FEATURE_NAMES, PER_LENGTH) - np.isin(FEATURE_NAMES, LENGTHS)
_SIGNED = np.isin(FEATURE_NAMES, CLOCKWISE)


@dataclass(frozen=True)
class Scaling:
    """Each field has a value for each feature."""

    low: Floats
    high: Floats
    knee: Floats
    mean: Floats
    gain: Floats

    @classmethod
    def fit(cls, features: Floats) -> "Scaling":
        table = _relative(features)
        low, high = np.quantile(table, [TAIL, 1 - TAIL], axis=0)
        typical = np.median(np.abs(table), axis=0)
        knee = np.where(typical > 1e-6, KNEE * typical, 1.0)
        bent = np.arcsinh(table.clip(low, high) / knee)
        return cls(low, high, knee, bent.mean(axis=0), SPREAD / np.maximum(bent.std(axis=0), 1e-3))

    def apply(self, features: Floats) -> Floats:
        """For one stroke's features, or a row of them for each of many."""
        return self.bent(_relative(features).clip(self.low, self.high))

    def bent(self, clipped: Floats) -> Floats:
        """The same for features that are already relative, and between `low` and `high`."""
        return np.asarray((np.arcsinh(clipped / self.knee) - self.mean) * self.gain)


def _relative(features: Floats) -> Floats:
    """Lengths in diagonals and turns without their sign: neither changes what a shape is."""
    sized = features * (features[..., _DIAGONAL, None] + TINY) ** _POWERS
    return np.where(_SIGNED, np.abs(sized), sized)
