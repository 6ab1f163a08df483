"""The classifiers that come with the product. docs/features.md says how they are trained."""

from dataclasses import replace
from functools import cache
from pathlib import Path

from algorithms.ink import Stroke
from algorithms.model_files import load_model
from algorithms.primitives.quadratic.recognizer import ENSEMBLE, Explanation, FeatureRecognizer
from algorithms.results import Reading
from algorithms.signals import Trace

SHIPPED_MODEL = Path(__file__).with_name("classifiers.model")


@cache
def _shipped(voters: tuple[str, ...]) -> FeatureRecognizer:
    return replace(FeatureRecognizer.from_model(load_model(SHIPPED_MODEL)), voters=voters)


def read_quadratic(trace: Trace) -> list[Reading]:
    return _shipped(("raw",)).read(trace)


def read_ensemble(trace: Trace) -> list[Reading]:
    return _shipped(ENSEMBLE).read(trace)


def explain(stroke: Stroke) -> Explanation:
    """A stroke's 44 features by name, and how each shipped classifier ranks the primitives."""
    return _shipped(ENSEMBLE).explain(Trace.of(stroke))
