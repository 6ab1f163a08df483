"""Labelled strokes as rows of features, for training and for experiments."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from algorithms.errors import InputError
from algorithms.geometry import Floats, Indices
from algorithms.ink import Sample, Stroke, StrokeLabels
from algorithms.primitives.features import FEATURE_NAMES, feature_vector
from algorithms.results import PRIMITIVES
from algorithms.signals import TAP_DIAGONAL, Trace

# A stroke that is fairly either is taught as a circle up to this ratio of its axes.
ROUNDEST_ELLIPSE = 1.32
AXIS_RATIO = FEATURE_NAMES.index("circle_axis_ratio")
CIRCLE, ELLIPSE = PRIMITIVES.index("circle"), PRIMITIVES.index("ellipse")


class LabelledStroke(NamedTuple):
    stroke: Stroke
    primitive: str
    also: tuple[str, ...] = ()
    writer: str = ""
    kind: str = ""  # what the writer was asked to draw, or failing that its pieces


@dataclass(frozen=True)
class FeatureTable:
    """Each field has a row for each stroke. Primitives are numbered as in PRIMITIVES."""

    features: Floats
    labels: Indices
    fair: NDArray[np.bool_]  # whether each primitive is a right answer
    writers: NDArray[np.object_]  # empty where the file names none
    kinds: NDArray[np.object_]

    @classmethod
    def of(cls, strokes: Iterable[LabelledStroke]) -> "FeatureTable":
        rows = [
            (
                feature_vector(trace),
                PRIMITIVES.index(one.primitive),
                [name == one.primitive or name in one.also for name in PRIMITIVES],
                one.writer,
                one.kind,
            )
            for one in strokes
            if (trace := Trace.of(one.stroke)).diagonal >= TAP_DIAGONAL
        ]
        if not rows:
            message = f"no stroke has a `primitive` or a `label` among {', '.join(PRIMITIVES)}"
            raise InputError("unlabelled", message)
        features, labels, fair, writers, kinds = zip(*rows, strict=True)
        names = (np.array(column, dtype=object) for column in (writers, kinds))
        return cls(np.array(features), np.array(labels), np.array(fair), *names)

    def __len__(self) -> int:
        return len(self.labels)

    def __getitem__(self, rows: NDArray[Any]) -> "FeatureTable":
        return FeatureTable(*(column[rows] for column in vars(self).values()))

    @property
    def classes(self) -> Indices:
        """What to teach for each stroke: its label, unless it may be a circle or an ellipse."""
        by_shape = np.where(self.features[:, AXIS_RATIO] < ROUNDEST_ELLIPSE, CIRCLE, ELLIPSE)
        return np.where(self.fair[:, CIRCLE] & self.fair[:, ELLIPSE], by_shape, self.labels)

    def census(self, *, as_taught: bool = False) -> str:
        counts = zip(
            np.bincount(self.classes if as_taught else self.labels), PRIMITIVES, strict=False
        )
        return ", ".join(f"{count:,} {name}" for count, name in counts if count)


def stroke_labels(sample: Sample) -> tuple[StrokeLabels, ...]:
    """Each stroke's labels. A lone stroke that has no `primitive` takes its sample's `label`."""
    labels = tuple(labels for _, labels in sample.labelled())
    if len(labels) == 1 and labels[0].primitive is None and sample.label in PRIMITIVES:
        return (replace(labels[0], primitive=sample.label),)
    return labels


def labelled_strokes(samples: Iterable[Sample]) -> Iterator[LabelledStroke]:
    for sample in samples:
        prompt = None if sample.label in PRIMITIVES else sample.label
        for stroke, labels in zip(sample.strokes, stroke_labels(sample), strict=True):
            if labels.primitive is not None and labels.primitive in PRIMITIVES:
                writer, kind = sample.writer or "", prompt or labels.pieces or ""
                yield LabelledStroke(stroke, labels.primitive, labels.also, writer, kind)
