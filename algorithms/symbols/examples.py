"""Labelled examples of symbols, and their form in a model file."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from algorithms.errors import InputError
from algorithms.ink import Sample, Stroke
from algorithms.model_files import ModelFile

# Templates are stored whole and all are compared, so these bound a model's size and its time.
MAX_TEMPLATES, MAX_TEMPLATE_STROKES, MAX_TEMPLATE_POINTS = 10_000, 100_000, 3_000_000


@dataclass(frozen=True)
class Example:
    label: str
    strokes: tuple[Stroke, ...]


def examples_of(samples: Iterable[Sample]) -> list[Example]:
    """The samples that have a `label` and some ink."""
    return [Example(one.label, one.strokes) for one in samples if one.label and one.strokes]


def labels_of(examples: Sequence[Example]) -> tuple[str, ...]:
    if not examples:
        raise InputError("unlabelled", "no sample has a `label`, so there is no symbol to learn")
    for example in examples:
        if not example.strokes:
            raise InputError("invalid_sample", f"an example of {example.label!r} has no strokes")
    return tuple(sorted({example.label for example in examples}))


def check_size(examples: Sequence[Example]) -> None:
    lengths = [len(stroke) for example in examples for stroke in example.strokes]
    _check_counts(len(examples), len(lengths), sum(lengths))


def packed(kind: str, examples: Sequence[Example]) -> ModelFile:
    """The ink itself is stored, so a model outlives any change to the way it is matched."""
    strokes = [stroke for example in examples for stroke in example.strokes]
    arrays = {
        "x": np.concatenate([stroke.x for stroke in strokes]),
        "y": np.concatenate([stroke.y for stroke in strokes]),
        "point_counts": np.array([len(stroke) for stroke in strokes]),
        "stroke_counts": np.array([len(example.strokes) for example in examples]),
    }
    return ModelFile(kind, {"labels": [example.label for example in examples]}, arrays)


def unpacked(model: ModelFile) -> list[Example]:
    arrays = model.arrays
    try:
        point_counts = arrays["point_counts"]
        # First, because a small file can claim millions of strokes.
        _check_counts(arrays["stroke_counts"].size, point_counts.size, arrays["x"].size)
        stroke_counts = arrays["stroke_counts"].tolist()
        if (point_counts.sum(), sum(stroke_counts)) != (len(arrays["x"]), len(point_counts)):
            raise ValueError("its counts do not match its ink")
        cuts = point_counts.cumsum()[:-1]
        strokes = map(Stroke, np.split(arrays["x"], cuts), np.split(arrays["y"], cuts))
        return [
            Example(str(label), tuple(islice(strokes, count)))
            for label, count in zip(model.settings["labels"], stroke_counts, strict=True)
        ]
    except (IndexError, KeyError, TypeError, ValueError) as error:
        raise InputError("invalid_model", f"the model's templates are damaged: {error}") from error


def _check_counts(examples: int, strokes: int, points: int) -> None:
    for count, limit, what in (
        (examples, MAX_TEMPLATES, "examples"),
        (strokes, MAX_TEMPLATE_STROKES, "strokes"),
        (points, MAX_TEMPLATE_POINTS, "points"),
    ):
        if count > limit:
            message = f"there are {count:,} {what}, and a template matcher holds {limit:,}"
            raise InputError("too_large", message)
