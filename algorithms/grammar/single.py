"""A stroke's own readings as a page shape."""

from algorithms.results import PageShape, Reading, ShapeReading, StrokeResult


def own_shape(index: int, result: StrokeResult) -> PageShape:
    best = _reading(result)
    others = tuple(map(_reading, result.alternatives))
    return PageShape(
        best.shape, (index,), best.confidence, best.geometry, others, best.head, best.shaft_segments
    )


def _reading(reading: Reading | StrokeResult) -> ShapeReading:
    geometry = tuple([segment.geometry for segment in reading.segments])
    return ShapeReading(reading.shape or reading.primitive, reading.confidence, geometry)
