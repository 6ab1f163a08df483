"""What a picture of a sample shows: some shapes, and the ink that they do not replace."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from algorithms.boxes import Box
from algorithms.figures.traced import Traced
from algorithms.geometry import Points
from algorithms.ink import Sample
from algorithms.results import PageShape


@dataclass(frozen=True)
class Drawing:
    name: str
    shapes: tuple[PageShape, ...]
    ink: tuple[Points, ...]
    box: Box

    @classmethod
    def of(cls, sample: Sample, shapes: Iterable[PageShape] = ()) -> "Drawing":
        name = sample.label or ("" if sample.id is None else str(sample.id))
        drawn = tuple(shape for shape in shapes if shape.geometry and not shape.part_of)
        ink = tuple(_remaining(sample, drawn))
        paths = [*ink, *(run for shape in drawn for run in Traced(shape.geometry).runs)]
        return cls(name, drawn, ink, Box.around(np.concatenate(paths or [np.zeros(1, complex)])))


def _remaining(sample: Sample, shapes: Sequence[PageShape]) -> Iterator[Points]:
    """A side that a shape only shares is still its neighbour's, and stays if that is ink."""
    replaced: dict[int, list[tuple[int, int]]] = defaultdict(list)
    for shape in shapes:
        for stroke in shape.strokes:
            spans = [(first, last) for held, first, last in shape.spans if held == stroke]
            replaced[stroke] += spans or [(0, len(sample.strokes[stroke]) - 1)]
    for index, points in enumerate(stroke.points for stroke in sample.strokes):
        yield from _between(points, sorted(replaced[index])) if index in replaced else [points]


def _between(points: Points, spans: Sequence[tuple[int, int]]) -> Iterator[Points]:
    """Each piece keeps the points at which it meets the spans."""
    start = 0
    for first, last in [*spans, (len(points) - 1, len(points) - 1)]:
        if first > start:
            yield points[start : first + 1]
        start = max(start, last)
