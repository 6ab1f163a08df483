"""The feature table, for other tools."""

from collections.abc import Iterable, Iterator, Sequence

from algorithms.evaluation.spreadsheet import Cell, csv_lines
from algorithms.ink import Sample
from algorithms.primitives.features import FEATURE_NAMES, feature_vector
from algorithms.signals import Trace
from algorithms.training.feature_table import stroke_labels


def feature_csv(samples: Iterable[Sample]) -> Iterator[str]:
    """A header, and a line for every stroke whether it is labelled or not."""
    return csv_lines(_rows(samples))


def _rows(samples: Iterable[Sample]) -> Iterator[Sequence[Cell]]:
    yield ("id", "stroke", "writer", "label", "primitive", *FEATURE_NAMES)
    for sample in samples:
        for index, labels in enumerate(stroke_labels(sample)):
            features = feature_vector(Trace.of(sample.strokes[index])).tolist()
            yield (sample.id, index, sample.writer, sample.label, labels.primitive, *features)
