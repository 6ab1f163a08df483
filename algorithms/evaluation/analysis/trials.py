"""The step that every experiment repeats: train on some strokes, and answer for others."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from algorithms.geometry import Floats, Indices
from algorithms.results import PRIMITIVES
from algorithms.training.feature_table import FeatureTable
from algorithms.training.quadratic import learnable, train_recognizer

TEST_SHARE = 0.18
NO_ANSWER = -1

Item = TypeVar("Item")


class MissingDataError(Exception):
    """The ink cannot support an experiment. The message says what it would take."""


@dataclass(frozen=True)
class Run:
    """What one experiment is given."""

    table: FeatureTable
    rng: Generator
    splits: int
    max_writers: int
    advance: Callable[[float], None]  # takes the share of the experiment that is done

    def steps(self, items: Sequence[Item], start: float = 0.0, end: float = 1.0) -> Iterator[Item]:
        """The items, while progress runs from `start` to `end`."""
        for done, item in enumerate(items):
            self.advance(start + (end - start) * done / len(items))
            yield item


def random_split(
    rng: Generator, groups: NDArray[Any], share: float = TEST_SHARE
) -> tuple[Indices, Indices]:
    """Rows to train on and to test on, with that share of each group tested."""
    tested = np.zeros(len(groups), dtype=bool)
    for group in np.unique(groups):
        rows = np.flatnonzero(groups == group)
        tested[rng.choice(rows, max(round(share * len(rows)), 1), replace=False)] = True
    return np.flatnonzero(~tested), np.flatnonzero(tested)


def can_teach(train: FeatureTable) -> bool:
    return len(train) > 0 and len(np.unique(train.classes[learnable(train.classes)])) > 1


def opinions(train: FeatureTable, test: FeatureTable, spaces: tuple[str, ...]) -> Floats:
    """Probabilities by space, test stroke and primitive: zero for one that was not taught."""
    chances = np.zeros((len(spaces), len(test), len(PRIMITIVES)))
    if can_teach(train):
        recognizer = train_recognizer(train, spaces, spaces)
        taught = [PRIMITIVES.index(name) for name in recognizer.primitives]
        chances[..., taught] = recognizer.opinions(test.features, spaces)
    return chances


def answers(train: FeatureTable, test: FeatureTable) -> Indices:
    """The raw space's answer for each test stroke."""
    return likeliest(opinions(train, test, ("raw",))[0])


def likeliest(chances: Floats) -> Indices:
    return np.where(chances.any(axis=-1), chances.argmax(axis=-1), NO_ANSWER)


def right(test: FeatureTable, given: Indices) -> NDArray[np.bool_]:
    return np.asarray(test.fair[np.arange(len(test)), given] & (given != NO_ANSWER))


def by_primitive(labels: Indices, marks: NDArray[Any]) -> dict[str, float]:
    counts, totals = np.bincount(labels), np.bincount(labels, marks)
    return {PRIMITIVES[i]: totals.item(i) / counts.item(i) for i in counts.nonzero()[0]}


def balanced(labels: Indices, marks: NDArray[Any]) -> float:
    """The mean over primitives, so that a common one cannot hide a rare one. NaN if no marks."""
    means = by_primitive(labels, marks)
    return sum(means.values()) / len(means) if means else math.nan


def accuracy(test: FeatureTable, given: Indices) -> float:
    return balanced(test.labels, right(test, given))
