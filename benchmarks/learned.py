"""The learned recogniser on ink that it never saw.

python benchmarks/learned.py split strokes.jsonl.gz > seen.jsonl
strokewise train learned seen.jsonl --out held-out.model
python benchmarks/learned.py measure strokes.jsonl.gz held-out.model
"""

import cmath
import sys
import time
import zlib
from collections.abc import Callable, Sequence
from dataclasses import replace
from operator import attrgetter
from pathlib import Path
from statistics import fmean

import numpy as np
import typer
from rich.console import Console
from rich.table import Table

from algorithms import Sample, Stroke, methods, recognize
from algorithms.evaluation.cases import accuracy_by
from algorithms.evaluation.experiment import evaluate
from algorithms.evaluation.readings import family
from algorithms.formats import encode_samples, read_samples
from algorithms.geometry import Points
from algorithms.signals import Trace

LEFT_OUT_SOURCE = "lowvision"
LEFT_OUT_SYMBOLS = {
    "dollar1": {"star", "pigtail"},
    "eds": {"flower2", "reversed-pi", "step_down", "triangles-chain", "6", "arrow2"},
    "tamu": {"arrow"},
}
SOURCES_WITHOUT_WRITERS = {"drawn", "tamu"}
CONFIDENCE_BANDS = (0, 0.5, 0.8, 0.95, 0.99, 1.01)

app = typer.Typer(add_completion=False, help=__doc__)


def why_left_out(sample: Sample) -> str | None:
    source = sample.extra["source"]
    if source == LEFT_OUT_SOURCE:
        return "a source"
    if sample.label in LEFT_OUT_SYMBOLS.get(source, ()):
        return "symbols"
    every_fourth = zlib.crc32(str(sample.writer).encode()) % 4 == 1
    return "writers" if every_fourth and source not in SOURCES_WITHOUT_WRITERS else None


@app.command()
def split(corpus: Path) -> None:
    """Write the samples to train on."""
    seen = (sample for sample in read_samples(corpus) if not why_left_out(sample))
    sys.stdout.buffer.writelines(encode_samples(seen, ".jsonl"))


@app.command()
def measure(corpus: Path, model: str) -> None:
    """Score a model on the rest, as it is and transformed."""
    unseen = [sample for sample in read_samples(corpus) if why_left_out(sample)]
    sets = {"all": unseen}
    for reason in ("writers", "symbols", "a source"):
        sets[reason] = [sample for sample in unseen if why_left_out(sample) == reason]
    sets |= {name: [change(sample) for sample in unseen] for name, change in CHANGES.items()}
    table = Table("Unseen ink", "strokes", "corners", "primitive", "shape")
    for name, samples in sets.items():
        table.add_row(name, f"{len(samples):,}", *mean_scores(samples, model))
    Console().print(table)
    print_confidence_and_time(unseen, model)


def mean_scores(samples: Sequence[Sample], model: str) -> list[str]:
    scored = evaluate(samples, [model], [model])
    measures = (scored.corners[model], scored.primitives[model], scored.shapes[model])
    return [f"{fmean(accuracy_by(m, attrgetter('group')).values()):.3f}" for m in measures]


def print_confidence_and_time(samples: Sequence[Sample], model: str) -> None:
    chosen = methods.corner_finder(model), methods.primitive_recognizer(model)
    rows = []
    for sample in (sample for sample in samples if sample.labels[0].primitive):
        start = time.thread_time()
        result = recognize(sample.strokes[0], *chosen)
        spent = time.thread_time() - start
        right = result.primitive in (sample.labels[0].primitive, *sample.labels[0].also)
        right &= sample.shape in (None, family(result.shape or ""))
        rows.append((result.confidence, right, 1000 * spent))
    confidence, right_answers, milliseconds = np.array(rows).T
    table = Table("Confidence from", "strokes", "mean confidence", "right")
    bands = np.digitize(confidence, CONFIDENCE_BANDS) - 1
    for band in np.unique(bands):
        inside = bands == band
        means = (f"{values[inside].mean():.3f}" for values in (confidence, right_answers))
        table.add_row(str(CONFIDENCE_BANDS[band]), f"{inside.sum():,}", *means)
    Console().print(table)
    median, p99 = np.percentile(milliseconds, [50, 99])
    print(f"median {median:.2f} ms, mean {milliseconds.mean():.2f} ms, p99 {p99:.2f} ms")


def moved(change: Callable[[Trace], Points]) -> Callable[[Sample], Sample]:
    def apply(sample: Sample) -> Sample:
        points = change(Trace.of(sample.strokes[0]))
        return replace(sample, strokes=(Stroke(points.real, points.imag, sample.strokes[0].t),))

    return apply


def reindexed(sample: Sample, stroke: Stroke, place: Callable[[int], int]) -> Sample:
    (labels,) = sample.labels
    if labels.corners is not None:
        labels = replace(labels, corners=tuple(sorted(map(place, labels.corners))))
    return replace(sample, strokes=(stroke,), labels=(labels,))


def backwards(sample: Sample) -> Sample:
    (old,) = sample.strokes
    new = Stroke(old.x[::-1], old.y[::-1], None if old.t is None else old.t[-1] - old.t[::-1])
    return reindexed(sample, new, lambda index: len(old) - 1 - index)


def denser(sample: Sample) -> Sample:
    (old,) = sample.strokes
    places, known = np.arange(4 * len(old) - 3) / 4, np.arange(len(old))
    new = Stroke(**{name: np.interp(places, known, v) for name, v in old.channels().items()})
    return reindexed(sample, new, lambda index: 4 * index)


def timeless(sample: Sample) -> Sample:
    return replace(sample, strokes=tuple(Stroke(s.x, s.y) for s in sample.strokes))


CHANGES = {
    "rotated by 1 radian": moved(lambda trace: trace.points * cmath.rect(1, 1)),
    "mirrored": moved(lambda trace: trace.points.conj()),
    "reversed": backwards,
    "60 pixels across": moved(lambda trace: trace.points * (60 / trace.diagonal)),
    "3,000 pixels across": moved(lambda trace: trace.points * (3000 / trace.diagonal)),
    "four times as dense": denser,
    "without times": timeless,
}

if __name__ == "__main__":
    app()
