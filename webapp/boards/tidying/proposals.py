"""Reads some of a board's ink, and proposes the shapes to put in its place."""

from collections import OrderedDict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from hashlib import blake2b
from typing import Annotated

import msgspec

from algorithms import recognize
from algorithms.errors import InputError
from algorithms.formats.limits import MAX_STROKES
from algorithms.geometry import box_size
from algorithms.grammar import Library, read_page
from algorithms.grammar.paths import Path
from algorithms.ink import Stroke
from algorithms.results import PageShape, Reading, ShapeReading, StrokeResult
from algorithms.symbols.recognizer import joined
from algorithms.tidying import rejoined, tidy
from webapp.boards.tidying.library import OwnShape
from webapp.recognition.choices import Methods
from webapp.recognition.payloads import BoardFigure, Ink
from webapp.recognition.trained_models import TrainedModel

MAX_ALTERNATIVES = 3
RESULTS_KEPT = 2_000
# A stroke that the page reader leaves alone is tidied on request only from this size in pixels,
# which letters seldom reach.
LEAST_INSISTED = 72.0
LIKELY = 0.5
LIKE_WRITING = ("complex", "curve", "helix", "polyline")  # what joined-up words are read as

_results: OrderedDict[tuple[bytes, Methods], StrokeResult] = OrderedDict()


class Neighbour(msgspec.Struct):
    figure: BoardFigure
    strokes: tuple[int, ...] = ()  # none, if it must not be read again


class TidyRequest(msgspec.Struct):
    """Strokes are in drawing order. Those in `focus` are to be tidied; the rest are context."""

    strokes: Annotated[list[Ink], msgspec.Meta(max_length=MAX_STROKES)]
    focus: frozenset[int]
    neighbours: Annotated[list[Neighbour], msgspec.Meta(max_length=2_000)] = []
    insist: bool = False  # a person has asked for this very ink to become a shape
    library: list[OwnShape] = []
    corners: str | None = None
    primitives: str | None = None


@dataclass(frozen=True)
class Proposal:
    shapes: tuple[PageShape, ...]
    dissolved: tuple[int, ...]  # neighbours that these replace, or that turn out to be writing
    rejoined: dict[int, Path]  # neighbours that now reach one of these, with their new geometry


def propose(tidy_request: TidyRequest, library: Library, methods: Methods) -> Proposal:
    focus = tidy_request.focus
    if not focus <= set(range(len(tidy_request.strokes))):
        raise InputError("invalid_request", "focus must hold indices of strokes")
    neighbours = [one.figure.page_shape(one.strokes) for one in tidy_request.neighbours]
    found = [
        s for s in _read(tidy_request, library, methods) if not _breaks_one_of(neighbours, s, focus)
    ]
    standing = {shape.strokes for shape in found} & {one.strokes for one in neighbours}
    new = [shape for shape in found if shape.strokes not in standing]
    reread = focus.union(*(shape.strokes for shape in new))
    dissolved = tuple(
        index
        for index, one in enumerate(neighbours)
        if one.strokes not in standing and not reread.isdisjoint(one.strokes)
    )
    places = [index for index in range(len(neighbours)) if index not in dissolved]
    staying = [neighbours[index] for index in places]
    shapes = tidy(new, staying)
    paths = rejoined(staying, shapes) if shapes else {}
    return Proposal(shapes, dissolved, {places[index]: path for index, path in paths.items()})


def _read(tidy_request: TidyRequest, library: Library, methods: Methods) -> list[PageShape]:
    if isinstance(model := methods.primitives, TrainedModel) and model.symbols:
        library, methods = library.with_matcher(model.match), Methods(methods.corners)
    strokes = [ink.stroke() for ink in tidy_request.strokes]
    results = [_result(stroke, methods) for stroke in strokes]
    shapes = [
        shape
        for shape in read_page(strokes, results, library)
        if shape.part_of is None and not tidy_request.focus.isdisjoint(shape.strokes)
    ]
    if tidy_request.insist and not shapes:
        shapes = [
            _alone(i, results[i]) for i in tidy_request.focus if _is_bold(strokes[i], results[i])
        ]
    return [_with_other_readings(shape, results) for shape in shapes]


def _breaks_one_of(
    neighbours: Sequence[PageShape], shape: PageShape, focus: frozenset[int]
) -> bool:
    """A shape may swallow a settled neighbour whole, but may not take a part of it."""
    own = set(shape.strokes)
    return any(
        not own.isdisjoint(one.strokes) and not own.issuperset(one.strokes)
        for one in neighbours
        if focus.isdisjoint(one.strokes)
    )


def _is_bold(stroke: Stroke, result: StrokeResult) -> bool:
    is_figure = result.shape is not None or result.primitive not in LIKE_WRITING
    is_large = abs(box_size(joined([stroke]))) >= LEAST_INSISTED
    return is_figure and is_large and result.confidence >= LIKELY


def _alone(index: int, result: StrokeResult) -> PageShape:
    best = _figure(result)
    return PageShape(best.shape, (index,), best.confidence, best.geometry)


def _with_other_readings(shape: PageShape, results: Sequence[StrokeResult]) -> PageShape:
    """A shape of one stroke may also be anything that the stroke may be."""
    others = list(shape.alternatives)
    if len(shape.strokes) == 1:
        result = results[shape.strokes[0]]
        others += [_figure(result), *map(_figure, result.alternatives)]
    by_name: dict[str, ShapeReading] = {}
    for other in others:
        if other.shape != shape.shape:
            by_name.setdefault(other.shape, other)
    return replace(shape, alternatives=tuple(by_name.values())[:MAX_ALTERNATIVES])


def _figure(reading: Reading | StrokeResult) -> ShapeReading:
    geometry = tuple(segment.geometry for segment in reading.segments)
    return ShapeReading(reading.shape or reading.primitive, reading.confidence, geometry)


def _result(stroke: Stroke, methods: Methods) -> StrokeResult:
    """Each new stroke brings its neighbours along again, so their results are kept a while."""
    channels = stroke.channels()
    digest = blake2b(" ".join(channels).encode())
    for values in channels.values():
        digest.update(values.tobytes())
    key = (digest.digest(), methods)
    known = _results.pop(key, None)
    result = _results[key] = known or recognize(stroke, *methods)
    if len(_results) > RESULTS_KEPT:
        _results.popitem(last=False)
    return result
