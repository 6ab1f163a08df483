"""Quadratic classifiers over the 44 features, alone and as a voting ensemble.

After Davalos, Paulson and Rajan, "Feature-based Sketch Recognition Using Gestural and Geometric
Features".
"""

from algorithms.primitives.quadratic.classifier import QuadraticClassifier
from algorithms.primitives.quadratic.recognizer import ENSEMBLE, Explanation, FeatureRecognizer
from algorithms.primitives.quadratic.scaling import Scaling
from algorithms.primitives.quadratic.shipped import explain, read_ensemble, read_quadratic

__all__ = [
    "ENSEMBLE",
    "Explanation",
    "FeatureRecognizer",
    "QuadraticClassifier",
    "Scaling",
    "explain",
    "read_ensemble",
    "read_quadratic",
]
