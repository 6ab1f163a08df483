"""Accuracy in the three feature spaces and of the ensemble: the paper's figure 2 and its votes."""

import math
from dataclasses import dataclass

import numpy as np

from algorithms.evaluation.analysis import trials
from algorithms.evaluation.analysis.trials import Run
from algorithms.geometry import Floats
from algorithms.primitives.quadratic import ENSEMBLE, voting
from algorithms.training.feature_table import FeatureTable
from algorithms.training.quadratic import SPACES

PAPER_SPACES = ("raw", "lda", "pca")
MAX_WRITER_FOLDS = 20
_ALL = tuple(SPACES)
_VOTERS = [_ALL.index(space) for space in ENSEMBLE]


@dataclass(frozen=True)
class Outcome:
    """Every classifier's opinions of some test strokes, and whether each answer was right."""

    by_primitive: dict[str, dict[str, float]]  # by space, or "ensemble"
    votes: dict[str, tuple[int, int]]  # by level of agreement: how many strokes, how many right
    count: int

    @classmethod
    def of(cls, test: FeatureTable, opinions: Floats) -> "Outcome":
        voters = opinions[_VOTERS]
        chances = {space: opinions[_ALL.index(space)] for space in PAPER_SPACES}
        chances["ensemble"] = voting.shares(voters) * voters[0].any(axis=-1, keepdims=True)
        marks = {name: trials.right(test, trials.likeliest(one)) for name, one in chances.items()}
        plain = voting.agreement(voters, sure=0)
        levels = {
            "none agree": plain == 0,
            "two or more": plain >= 2,
            "three": plain == 3,
            "three, all sure": voting.agreement(voters) == 3,
        }
        return cls(
            {name: trials.by_primitive(test.labels, one) for name, one in marks.items()},
            {
                k: (int(rows.sum()), int(marks["ensemble"][rows].sum()))
                for k, rows in levels.items()
            },
            len(test),
        )

    def accuracy(self, name: str) -> float:
        return float(np.mean(list(self.by_primitive[name].values())))


@dataclass(frozen=True)
class Spaces:
    splits: list[Outcome]
    unseen_writers: Outcome | None  # None unless the ink names two writers


def compare_spaces(run: Run) -> Spaces:
    splits = []
    for _ in run.steps(range(run.splits), end=0.8):
        train, test = (run.table[rows] for rows in trials.random_split(run.rng, run.table.labels))
        splits.append(Outcome.of(test, trials.opinions(train, test, _ALL)))
    return Spaces(splits, _on_unseen_writers(run))


def coverage_and_accuracy(outcomes: list[Outcome], level: str) -> tuple[float, float]:
    """The share of strokes that reach a level of agreement, and the accuracy among them."""
    reached, right = (sum(outcome.votes[level][i] for outcome in outcomes) for i in (0, 1))
    return reached / sum(one.count for one in outcomes), right / reached if reached else math.nan


def _on_unseen_writers(run: Run) -> Outcome | None:
    table = run.table[run.table.writers != ""]
    names, writers = np.unique(table.writers, return_inverse=True)
    if len(names) < 2:
        return None
    folds = (run.rng.permutation(len(names)) % MAX_WRITER_FOLDS)[writers]
    opinions = np.zeros((len(_ALL), *table.fair.shape))
    for fold in run.steps(range(folds.max() + 1), start=0.8):
        left_out = folds == fold
        opinions[:, left_out] = trials.opinions(table[~left_out], table[left_out], _ALL)
    return Outcome.of(table, opinions)
