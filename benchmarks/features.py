"""The feature classifiers on ink they were not trained on, trained as the shipped ones are.

Usage: python -m benchmarks.features STROKES.jsonl.gz
"""

import sys
import time
from collections.abc import Callable, Sequence

import numpy as np

from algorithms import recognize
from algorithms.evaluation.analysis import trials
from algorithms.evaluation.analysis.spaces import Outcome, coverage_and_accuracy
from algorithms.formats import read_samples
from algorithms.ink import Stroke
from algorithms.primitives.quadratic import explain
from algorithms.training.feature_table import FeatureTable, labelled_strokes
from algorithms.training.quadratic import SPACES
from algorithms.training.varied_ink import varied

SYNTHETIC, FOLDS, TIMED = 20_000, 5, 1000


def left_out(real: FeatureTable, mixed: FeatureTable, groups: Sequence[object]) -> Outcome:
    """`mixed` has each real stroke and its copy, which are left out together, then the rest."""
    numbers = {group: number for number, group in enumerate(sorted(set(groups), key=str))}
    folds = np.array([numbers[group] % FOLDS for group in groups])
    mixed_folds = np.append(folds.repeat(2), np.full(len(mixed) - 2 * len(real), -1))
    opinions = np.zeros((len(SPACES), *real.fair.shape))
    for fold in range(FOLDS):
        train, test = mixed[mixed_folds != fold], real[folds == fold]
        opinions[:, folds == fold] = trials.opinions(train, test, tuple(SPACES))
    return Outcome.of(real, opinions)


def report(title: str, outcome: Outcome) -> None:
    print(title)
    for space, shares in outcome.by_primitive.items():
        each = ", ".join(f"{name} {share:.3f}" for name, share in shares.items())
        print(f"  {space}: {outcome.accuracy(space):.3f} ({each})")
    for level in outcome.votes:
        coverage, accuracy = coverage_and_accuracy([outcome], level)
        print(f"  {level}: {coverage:.3f} of strokes, {accuracy:.4f} right")


def mean_milliseconds(work: Callable[[Stroke], object], strokes: Sequence[Stroke]) -> float:
    work(strokes[0])
    start = time.process_time()
    for stroke in strokes:
        work(stroke)
    return (time.process_time() - start) / len(strokes) * 1000


def main(path: str) -> None:
    samples = [one for one in read_samples(path) if any(labelled_strokes([one]))]
    strokes = list(labelled_strokes(samples))
    real, mixed = FeatureTable.of(strokes), FeatureTable.of(varied(strokes, SYNTHETIC, seed=0))
    if not len(samples) == len(real) == (len(mixed) - SYNTHETIC) / 2:
        sys.exit("Each sample must be one stroke, and no tap.")
    groupings: dict[str, Sequence[object]] = {
        "writers": [sample.writer for sample in samples],
        "symbols": [(s.primitive, one.label) for s, one in zip(strokes, samples, strict=True)],
    }
    for name, groups in groupings.items():
        report(f"Unseen {name}", left_out(real, mixed, groups))
    timed = [one.stroke for one in strokes[:: len(strokes) // TIMED + 1]]
    works: dict[str, Callable[[Stroke], object]] = {
        "features and all five classifiers": explain,
        "quadratic, with geometry": lambda stroke: recognize(stroke, lambda _: [], "quadratic"),
        "ensemble, with geometry": lambda stroke: recognize(stroke, lambda _: [], "ensemble"),
    }
    for name, work in works.items():
        print(f"{name}: {mean_milliseconds(work, timed):.2f} ms")


if __name__ == "__main__":
    main(sys.argv[1])
