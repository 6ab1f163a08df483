"""Whether a recogniser named the right primitive, shape, or shapes on a page."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from algorithms.errors import InputError
from algorithms.evaluation.cases import Case
from algorithms.ink import Sample
from algorithms.results import PageShape
from algorithms.signals import Trace

SAME_SHAPE = {"square": "rectangle", "circle": "ellipse"}
CLOSED_SHAPES = {"rectangle", "ellipse", "diamond", "triangle"}
TAP = 8.0  # pixels; a smaller mark may be inside a shape or outside it


@dataclass(frozen=True)
class ReadingOutcome:
    case: Case
    group: str  # the labelled primitive or shape
    answer: str
    right: bool
    seconds: float


@dataclass(frozen=True)
class PageOutcome:
    measure: str  # `multi-stroke` or `page`
    group: str
    right: bool


def family(shape: str) -> str:
    return SAME_SHAPE.get(shape, shape)


def is_labelled_page(sample: Sample) -> bool:
    return len(sample.strokes) > 1 and (sample.shape is not None or "shapes" in sample.extra)


def page_outcomes(sample: Sample, answers: Sequence[PageShape]) -> Iterator[PageOutcome]:
    """A shape is found if one answer has its name and exactly its strokes, taps aside."""
    sizes = (Trace.of(stroke).diagonal for stroke in sample.strokes)
    marks = frozenset(index for index, size in enumerate(sizes) if size >= TAP)
    found = {(family(answer.shape), marks.intersection(answer.strokes)) for answer in answers}
    if sample.shape is not None:
        yield PageOutcome("multi-stroke", sample.shape, (family(sample.shape), marks) in found)
    shapes, writing = _page_labels(sample)
    for shape, strokes in shapes:
        if shape in CLOSED_SHAPES:
            yield PageOutcome("page", "shapes-found", (shape, marks & strokes) in found)
    tidied = {stroke for answer in answers for stroke in answer.strokes}
    for stroke in writing:
        yield PageOutcome("page", "writing-kept", stroke not in tidied)


def _page_labels(sample: Sample) -> tuple[list[tuple[str, set[int]]], set[int]]:
    try:
        drawn = sample.extra.get("shapes", ())
        shapes = [(family(shape["shape"]), set(shape["strokes"])) for shape in drawn]
        return shapes, set(sample.extra.get("writing", ()))
    except (KeyError, TypeError):
        message = (
            f"sample {sample.id!r}: `shapes` must list objects with `shape` and `strokes`,"
            " and `writing` must list strokes"
        )
        raise InputError("invalid_sample", message) from None
