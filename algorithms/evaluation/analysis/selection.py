"""Sequential forward selection of features: the paper's figure 3 and its top ten."""

from dataclasses import dataclass, replace

import numpy as np

from algorithms.evaluation.analysis import trials
from algorithms.evaluation.analysis.spaces import PAPER_SPACES
from algorithms.evaluation.analysis.trials import MissingDataError, Run
from algorithms.geometry import Floats, Indices
from algorithms.primitives.features import FEATURE_NAMES
from algorithms.primitives.quadratic import Scaling
from algorithms.training.feature_table import FeatureTable
from algorithms.training.quadratic import fit_classifier, learnable

TOP = 10
JUDGING_SHARE = 0.3
LEAST_STROKES = 5  # of a primitive: some to fit, one to choose by and one to check with
CHECKING_SPLITS = 20


@dataclass(frozen=True)
class Selection:
    """One space's features in the order chosen, with the accuracy after each."""

    order: list[int]
    choosing: list[float]  # on the strokes that made the choice, as in the paper
    held_out: list[float]  # on strokes that played no part in it
    top_accuracy: float = 0.0  # of the first ten, over new random splits
    best_accuracy: float = 0.0  # the same for the best subset

    @property
    def best_size(self) -> int:
        return int(np.argmax(self.choosing)) + 1


class _Trial:
    """A split, scaled once so that any subset of features is cheap to try."""

    def __init__(self, train: FeatureTable, test: FeatureTable) -> None:
        train = train[learnable(train.classes)]
        scaling = Scaling.fit(train.features)
        self._taught, self._classes = np.unique(train.classes, return_inverse=True)
        self._train, self._scaled = scaling.apply(train.features), scaling.apply(test.features)
        self._test = test

    def score(self, features: list[int], space: str) -> tuple[float, float]:
        """The accuracy, and to break its many ties, the probability given to right answers."""
        classifier = fit_classifier(self._train[:, features], self._classes, space)
        chances: Floats = classifier.probabilities(self._scaled[:, features])
        given: Indices = self._taught[chances.argmax(axis=1)]
        belief = (chances * self._test.fair[:, self._taught]).sum(axis=1)
        return trials.accuracy(self._test, given), float(belief.mean())


def select_features(run: Run) -> dict[str, Selection]:
    table = run.table[np.bincount(run.table.classes)[run.table.classes] >= LEAST_STROKES]
    if not trials.can_teach(table):
        message = f"It needs {LEAST_STROKES} strokes each of 2 primitives"
        raise MissingDataError(f"{message}, and the ink has {run.table.census()}.")
    seen, unseen = _split(run, table)
    train, judges = _split(run, seen, JUDGING_SHARE)
    choosing, held_out = _Trial(train, judges), _Trial(train, unseen)
    checks = [_Trial(*_split(run, table)) for _ in range(min(run.splits, CHECKING_SPLITS))]
    selections = {}
    for done, space in enumerate(PAPER_SPACES):
        order, scores = _forward(run, choosing, space, done)
        curve = [held_out.score(order[: size + 1], space)[0] for size in range(len(order))]
        found = Selection(order, scores, curve)
        top, best = (
            float(np.mean([check.score(order[:size], space)[0] for check in checks]))
            for size in (TOP, found.best_size)
        )
        selections[space] = replace(found, top_accuracy=top, best_accuracy=best)
    return selections


def _forward(run: Run, trial: _Trial, space: str, done: int) -> tuple[list[int], list[float]]:
    order: list[int] = []
    accuracies, features = [], range(len(FEATURE_NAMES))
    for _ in run.steps(features, done / len(PAPER_SPACES), (done + 1) / len(PAPER_SPACES)):
        scores = {one: trial.score([*order, one], space) for one in features if one not in order}
        order.append(max(scores, key=scores.__getitem__))
        accuracies.append(scores[order[-1]][0])
    return order, accuracies


def _split(
    run: Run, table: FeatureTable, share: float = trials.TEST_SHARE
) -> tuple[FeatureTable, FeatureTable]:
    train, test = trials.random_split(run.rng, table.classes, share)
    return table[train], table[test]
