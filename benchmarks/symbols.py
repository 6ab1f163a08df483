"""The symbol recognisers on unseen writers, with five examples a class from each of five others.

Usage: python -m benchmarks.symbols CORPUS_FOLDER
"""

import sys
import time
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean

import numpy as np
from numpy.random import Generator

from algorithms.formats import read_samples
from algorithms.ink import Sample
from algorithms.symbols import SYMBOL_RECOGNIZERS, SymbolRecognizer, examples_of

# Each source, its file, and a source whose symbols are mostly unlike its own.
SETS = (
    ("dollar1", "strokes", "nicicon"),
    ("mmg", "symbols", "nicicon"),
    ("nicicon", "symbols", "mmg"),
)
WRITERS, EXAMPLES, TRIALS, STRANGERS = 5, 5, 5, 200


def split(rng: Generator, samples: Sequence[Sample]) -> tuple[list[Sample], list[Sample]]:
    trainers = set(rng.permutation(sorted({str(one.writer) for one in samples}))[:WRITERS])
    taken: Counter[object] = Counter()
    train = []
    for sample in (samples[i] for i in rng.permutation(len(samples))):
        taken[sample.writer, sample.label] += 1
        if sample.writer in trainers and taken[sample.writer, sample.label] <= EXAMPLES:
            train.append(sample)
    return train, [sample for sample in samples if sample.writer not in trainers]


def trial(
    rng: Generator, kind: type[SymbolRecognizer], own: list[Sample], other: list[Sample]
) -> dict[str, float]:
    train, test = split(rng, own)
    start = time.process_time()
    recognizer = kind.train(examples_of(train))
    built = time.process_time()
    best = [recognizer.rank(sample.strokes)[0] for sample in test]
    finished = time.process_time()
    right = [match for match, one in zip(best, test, strict=True) if match.label == one.label]
    strangers = [recognizer.rank(other[i].strokes)[0] for i in rng.choice(len(other), STRANGERS)]
    return {
        "first": len(right) / len(test),
        "accepted and right": sum(match.accepted for match in right) / len(test),
        "confident and right": sum(match.confidence >= 0.5 for match in right) / len(test),
        "strangers accepted": fmean(match.accepted for match in strangers),
        "strangers confident": fmean(match.confidence >= 0.5 for match in strangers),
        "train ms": (built - start) * 1000,
        "match ms": (finished - built) / len(test) * 1000,
    }


def main(corpus: Path) -> None:
    files = {file: list(read_samples(corpus / f"{file}.jsonl.gz")) for _, file, _ in SETS[:2]}
    ink = {name: [s for s in files[file] if s.extra["source"] == name] for name, file, _ in SETS}
    for source, _, unlike in SETS:
        for name, kind in SYMBOL_RECOGNIZERS.items():
            rng = np.random.default_rng(0)
            runs = [trial(rng, kind, ink[source], ink[unlike]) for _ in range(TRIALS)]
            means = (f"{key} {fmean(run[key] for run in runs):.3f}" for key in runs[0])
            print(f"{source}, {name}: {', '.join(means)}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
