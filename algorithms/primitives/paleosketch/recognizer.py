"""From the ranked interpretations to readings with tidy geometry."""

from algorithms.primitives.paleosketch.hierarchy import interpretations
from algorithms.primitives.paleosketch.measures import Measures
from algorithms.primitives.paleosketch.scribbles import GUESSING, is_scribble
from algorithms.readings import chain_segments, plain_figure, whole_segment
from algorithms.results import Reading, Segment
from algorithms.signals import Trace

MAX_READINGS = 3
# The hierarchy gives an order but no odds, so confidence only tells a passed test from a guess.
CONFIDENT = 0.9
RUNNER_UP_SHARE = 0.6


def read(trace: Trace) -> list[Reading]:
    """The stroke's readings, best first."""
    stroke = trace.once(Measures)
    passed = interpretations(stroke)
    fallback = "polyline" if stroke.polyline.pieces > 1 else "line"
    ranked = list(dict.fromkeys([*passed, fallback]))[:MAX_READINGS]
    sure = passed and not is_scribble(stroke, ranked[0])
    confidence, unspent = CONFIDENT if sure else GUESSING, 1.0
    readings = []
    for primitive in ranked:
        readings.append(reading_as(stroke, primitive, confidence))
        unspent -= confidence
        confidence = RUNNER_UP_SHARE * min(confidence, unspent)
    return readings


def reading_as(stroke: Measures, primitive: str, confidence: float) -> Reading:
    """The stroke tidied into this primitive, whether or not it passed the test."""
    segments = _segments(stroke, primitive)
    figure = plain_figure(segments) if primitive == "polyline" else None
    shape, segments = (figure.shape, figure.segments) if figure else (None, segments)
    return Reading(primitive, shape, round(confidence, 3), segments)


def _segments(stroke: Measures, primitive: str) -> tuple[Segment, ...]:
    path = stroke.outline.path
    if primitive == "polyline":
        breaks = stroke.polyline.breaks
        if len(breaks) == 2 and (farthest := int(stroke.polyline.misses.argmax())):
            breaks = [0, farthest, breaks[1]]  # a classifier saw a corner that the straws missed
        return chain_segments(path, breaks, ["line"] * (len(breaks) - 1))
    if primitive == "complex":
        parts = stroke.complex.parts
        # An arc that is pinned to its neighbours may stray, and is then drawn as a curve.
        kinds = ["line" if part.kind == "line" else "bend" for part in parts]
        return chain_segments(path, [0, *(part.end for part in parts)], kinds)
    if primitive == "curve":
        return chain_segments(path, [0, len(path) - 1], ["curve"])
    return (whole_segment(path, getattr(stroke, primitive).fit.shape),)
