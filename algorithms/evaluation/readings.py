"""Whether a recogniser named the right primitive or shape."""

from dataclasses import dataclass

from algorithms.evaluation.cases import Case

SAME_SHAPE = {
    "square": "rectangle",
    "circle": "ellipse",
    "parallelogram": "quadrilateral",
    "trapezoid": "quadrilateral",
}


@dataclass(frozen=True)
class ReadingOutcome:
    case: Case
    group: str  # the labelled primitive or shape
    answer: str
    right: bool
    seconds: float


def family(shape: str) -> str:
    return SAME_SHAPE.get(shape, shape)
