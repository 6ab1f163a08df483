"""The 44 features that describe a stroke to the statistical classifiers."""

from algorithms.primitives.features.rubine import GestureFeatures, gesture_features
from algorithms.primitives.features.table import FEATURE_NAMES, feature_vector

__all__ = ["FEATURE_NAMES", "GestureFeatures", "feature_vector", "gesture_features"]
