"""A trained set of quadratic classifiers as a primitive recogniser."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace

import numpy as np

from algorithms.errors import InputError
from algorithms.geometry import Floats
from algorithms.model_files import ModelFile
from algorithms.primitives.features import FEATURE_NAMES, feature_vector
from algorithms.primitives.paleosketch import Measures
from algorithms.primitives.paleosketch.recognizer import reading_as
from algorithms.primitives.paleosketch.scribbles import GUESSING, is_scribble
from algorithms.primitives.quadratic import voting
from algorithms.primitives.quadratic.classifier import QuadraticClassifier
from algorithms.primitives.quadratic.layout import check_layout
from algorithms.primitives.quadratic.scaling import Scaling
from algorithms.results import Reading
from algorithms.signals import Trace

ENSEMBLE = ("first_half", "second_half", "lda")
# The runner-up is always offered. Those after it must be this likely to be worth a fit.
MAX_READINGS, LEAST_CONFIDENCE = 4, 0.01
PARTS = ("projection", "means", "covariances")
HEADROOM = 1e6  # a model must not come within this factor of overflowing


@dataclass(frozen=True)
class Explanation:
    """What the classifiers make of a stroke, in plain values that encode as JSON."""

    features: dict[str, float]
    rankings: dict[str, list[tuple[str, float]]]  # primitives and probabilities, best first
    votes: int  # of the ensemble: 3, 2, or 0 if no two agree


@dataclass(frozen=True, eq=False)
class FeatureRecognizer:
    primitives: tuple[str, ...]
    scaling: Scaling
    classifiers: Mapping[str, QuadraticClassifier]  # by space
    voters: tuple[str, ...]  # the spaces that answer: one, or the ensemble's three

    def read(self, trace: Trace) -> list[Reading]:
        opinions = self.opinions(trace.once(feature_vector), self.voters)
        voted = len(opinions) > 1
        ranking = self._ranking(voting.shares(opinions) if voted else opinions[0])
        stroke = trace.once(Measures)
        # The probabilities assume that the ink is one of the primitives.
        trust = GUESSING if is_scribble(stroke, ranking[0][0]) else 1.0
        best, *others = (
            reading_as(stroke, primitive, trust * chance)
            for place, (primitive, chance) in enumerate(ranking[:MAX_READINGS])
            if place < 2 or chance >= LEAST_CONFIDENCE
        )
        return [replace(best, votes=int(voting.agreement(opinions))) if voted else best, *others]

    def explain(self, trace: Trace) -> Explanation:
        features = trace.once(feature_vector)
        each = self.opinions(features, tuple(self.classifiers))
        voters = self.opinions(features, ENSEMBLE)
        rankings = dict(zip(self.classifiers, map(self._ranking, each), strict=True))
        return Explanation(
            dict(zip(FEATURE_NAMES, features.tolist(), strict=True)),
            rankings | {"ensemble": self._ranking(voting.shares(voters))},
            int(voting.agreement(voters)),
        )

    def opinions(self, features: Floats, spaces: tuple[str, ...]) -> Floats:
        """Each space's probabilities, for one stroke's features or for rows of them."""
        scaled = self.scaling.apply(features)
        return np.array([self.classifiers[space].probabilities(scaled) for space in spaces])

    def to_model(self) -> ModelFile:
        arrays = {f"scaling.{name}": values for name, values in vars(self.scaling).items()}
        for space, classifier in self.classifiers.items():
            arrays |= {f"{space}.{part}": getattr(classifier, part) for part in PARTS}
        settings = {
            "features": FEATURE_NAMES,
            "primitives": self.primitives,
            "spaces": list(self.classifiers),
            "voters": self.voters,
        }
        return ModelFile("ensemble" if len(self.voters) > 1 else "quadratic", settings, arrays)

    @classmethod
    def from_model(cls, model: ModelFile) -> "FeatureRecognizer":
        try:
            check_layout(model, needed=ENSEMBLE)
            with np.errstate(all="raise", under="ignore"):
                recognizer = cls._unpacked(model)
                recognizer._try_extremes()
        except (FloatingPointError, IndexError, KeyError, TypeError, ValueError) as error:
            raise InputError("invalid_model", f"the classifiers are damaged: {error}") from error
        return recognizer

    @classmethod
    def _unpacked(cls, model: ModelFile) -> "FeatureRecognizer":
        settings = model.settings
        arrays = {name: array.astype(np.float64) for name, array in model.arrays.items()}
        scaling = Scaling(*(arrays[f"scaling.{field.name}"] for field in fields(Scaling)))
        classifiers = {
            space: QuadraticClassifier(*(arrays[f"{space}.{part}"] for part in PARTS))
            for space in settings["spaces"]
        }
        return cls(tuple(settings["primitives"]), scaling, classifiers, tuple(settings["voters"]))

    def _try_extremes(self) -> None:
        """Features are clipped, so arithmetic that survives both limits will survive any ink."""
        limits = self.scaling.bent(np.array([self.scaling.low, self.scaling.high]))
        for classifier in self.classifiers.values():
            classifier.probabilities(limits * HEADROOM)

    def _ranking(self, chances: Floats) -> list[tuple[str, float]]:
        pairs = zip(self.primitives, chances.tolist(), strict=True)
        return sorted(pairs, key=lambda pair: -pair[1])
