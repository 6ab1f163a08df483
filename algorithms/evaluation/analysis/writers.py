"""Writers as trainers and as testers: the paper's figures 4 to 6 and its table 2."""

import math
from dataclasses import dataclass

import numpy as np

from algorithms.evaluation.analysis import trials
from algorithms.evaluation.analysis.trials import MissingDataError, Run
from algorithms.geometry import Floats, Indices
from algorithms.training.feature_table import FeatureTable
from algorithms.training.quadratic import learnable

RANDOM_ORDERS = 20


@dataclass(frozen=True)
class Panel:
    """The strokes of the writers that an experiment compares."""

    names: list[str]
    table: FeatureTable
    writers: Indices  # each stroke's, as a place in `names`

    @classmethod
    def of(cls, run: Run, least: int) -> "Panel":
        """If there are too many writers, those who drew the most primitives."""
        table = run.table
        names = list(dict.fromkeys(name for name in table.writers if name))
        if len(names) < least:
            message = f"It needs {least} writers, and the samples' `writer` names {len(names)}."
            raise MissingDataError(message)
        drawn = {name: table.labels[table.writers == name] for name in names}
        fullest = sorted(names, key=lambda name: (-len(set(drawn[name])), -len(drawn[name])))
        kept = sorted(fullest[: run.max_writers], key=names.index)
        table = table[np.isin(table.writers, kept)]
        return cls(kept, table, np.array([kept.index(name) for name in table.writers]))

    def by(self, writers: list[int]) -> FeatureTable:
        return self.table[np.isin(self.writers, writers)]

    def others(self, writers: list[int]) -> FeatureTable:
        return self.table[~np.isin(self.writers, writers)]

    def accuracy_on_others(self, writers: list[int]) -> float:
        test = self.others(writers)
        return trials.accuracy(test, trials.answers(self.by(writers), test))


@dataclass(frozen=True)
class Pairings:
    """A value for each writer. It is NaN where there was nothing to teach or to test."""

    names: list[str]
    strokes: list[int]
    primitives: list[int]
    as_trainer: list[float]
    as_trainer_of_own: list[float]  # counting only the primitives that the trainer drew
    as_tester: list[float]
    matrix: Floats  # trainers by testers, on the primitives that both drew


@dataclass(frozen=True)
class WriterOrder:
    """Accuracy on the other writers, after each writer joins the training."""

    names: list[str]  # in the order chosen
    chosen: list[float]
    random: Floats  # orders by steps


def pair_writers(run: Run) -> Pairings:
    panel = Panel.of(run, least=2)
    count, labels = len(panel.names), panel.table.labels
    matrix = np.full((count, count), math.nan)
    trainer, of_own, tester = ([math.nan] * count for _ in range(3))
    for writer in run.steps(range(count)):
        own, others = panel.by([writer]), panel.others([writer])
        if trials.can_teach(others):
            tester[writer] = trials.accuracy(own, trials.answers(others, own))
        if not trials.can_teach(own):
            continue
        marks = trials.right(panel.table, trials.answers(own, panel.table))
        theirs = panel.writers != writer
        shared = theirs & np.isin(labels, own.classes[learnable(own.classes)])
        trainer[writer] = trials.balanced(labels[theirs], marks[theirs])
        of_own[writer] = trials.balanced(labels[shared], marks[shared])
        for other in range(count):
            rows = shared & (panel.writers == other)
            matrix[writer, other] = trials.balanced(labels[rows], marks[rows])
    if np.isnan(trainer + tester).all():
        raise MissingDataError("It needs a writer who drew 2 primitives at least twice each.")
    strokes = np.bincount(panel.writers).tolist()
    primitives = [len(set(labels[panel.writers == writer])) for writer in range(count)]
    return Pairings(panel.names, strokes, primitives, trainer, of_own, tester, matrix)


def order_writers(run: Run) -> WriterOrder:
    panel = Panel.of(run, least=3)
    writers = range(len(panel.names))
    order: list[int] = []
    chosen = []
    for _ in run.steps(writers[1:], end=0.4):
        scores = {w: panel.accuracy_on_others([*order, w]) for w in writers if w not in order}
        order.append(max(scores, key=scores.__getitem__))
        chosen.append(scores[order[-1]])
    order += [writer for writer in writers if writer not in order]
    shuffles = [run.rng.permutation(writers).tolist() for _ in range(RANDOM_ORDERS)]
    random = [
        [panel.accuracy_on_others(shuffle[:size]) for size in writers[1:]]
        for shuffle in run.steps(shuffles, start=0.4)
    ]
    return WriterOrder([panel.names[writer] for writer in order], chosen, np.array(random))
