"""The one place that chains the stages. Every interface calls it."""

from collections.abc import Sequence
from dataclasses import replace

from algorithms import methods
from algorithms.geometry import centroid
from algorithms.grammar import Library
from algorithms.ink import Sample, Stroke
from algorithms.methods import CornerFinder, PrimitiveRecognizer
from algorithms.pages import read_page
from algorithms.readings import whole_segment
from algorithms.results import Corner, Reading, SampleResult, StrokeResult
from algorithms.shapes import Dot, xy
from algorithms.signals import TAP_DIAGONAL, Trace
from algorithms.symbols import SymbolReader
from algorithms.tidying import tidy


def recognize(
    stroke: Stroke,
    corners: str | CornerFinder = methods.DEFAULT_CORNERS,
    primitives: str | PrimitiveRecognizer = methods.DEFAULT_PRIMITIVES,
) -> StrokeResult:
    """A stroke's corners and ranked readings, by the named methods."""
    find_corners = methods.corner_finder(corners)
    read = methods.primitive_recognizer(primitives)
    trace = Trace.of(stroke)
    if trace.diagonal < TAP_DIAGONAL:
        dot = whole_segment(trace, Dot(xy(centroid(trace.points))))
        return stroke_result(stroke, [], [Reading("dot", None, 1.0, (dot,))])
    return stroke_result(stroke, find_corners(trace), read(trace))


def recognize_sample(
    sample: Sample,
    corners: str | CornerFinder = methods.DEFAULT_CORNERS,
    primitives: str | PrimitiveRecognizer = methods.DEFAULT_PRIMITIVES,
    library: Library | None = None,
) -> SampleResult:
    """Each stroke's result, and the shapes that tidying would put in their place."""
    strokes = tuple(recognize(stroke, corners, primitives) for stroke in sample.strokes)
    if isinstance(read := methods.primitive_recognizer(primitives), SymbolReader):
        return SampleResult(sample.id, strokes, read.shapes(sample.strokes, strokes))
    page = read_page(sample.strokes, strokes.__getitem__, library)
    return SampleResult(sample.id, strokes, page.shapes, page.texts)


def tidy_sample(
    sample: Sample,
    corners: str | CornerFinder = methods.DEFAULT_CORNERS,
    primitives: str | PrimitiveRecognizer = methods.DEFAULT_PRIMITIVES,
    library: Library | None = None,
) -> SampleResult:
    """As `recognize_sample`, with each shape's geometry neatened."""
    result = recognize_sample(sample, corners, primitives, library)
    return replace(result, shapes=tidy(result.shapes, strokes=sample.strokes))


def stroke_result(
    stroke: Stroke, found: Sequence[int], readings: Sequence[Reading]
) -> StrokeResult:
    """Joins a finder's corners with a recogniser's readings."""
    # On sparse ink, two corners may round to one raw point, or to an end.
    interior = sorted({index for index in found if 0 < index < len(stroke) - 1})
    corners = tuple(corner_at(stroke, index) for index in interior)
    best, *others = readings
    return StrokeResult(
        corners, best.primitive, best.shape, best.confidence, best.segments, (*others,), best.votes
    )


def corner_at(stroke: Stroke, index: int) -> Corner:
    return Corner(index, stroke.x.item(index), stroke.y.item(index))
