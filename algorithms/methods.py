"""Every method by name. The pages, the command line and the tests all read these tables."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from algorithms.corners import istraw, shortstraw
from algorithms.errors import InputError
from algorithms.primitives import paleosketch
from algorithms.results import Reading
from algorithms.signals import Trace

# A finder returns the raw indices of the interior corners; a recogniser, readings from best down.
CornerFinder = Callable[[Trace], Sequence[int]]
PrimitiveRecognizer = Callable[[Trace], Sequence[Reading]]

# The first entry of each table is the default.
CORNER_FINDERS: dict[str, CornerFinder] = {
    "istraw": istraw.find_corners,
    "shortstraw": shortstraw.find_corners,
}
PRIMITIVE_RECOGNIZERS: dict[str, PrimitiveRecognizer] = {
    "paleosketch": paleosketch.read,
}
DEFAULT_CORNERS = next(iter(CORNER_FINDERS))
DEFAULT_PRIMITIVES = next(iter(PRIMITIVE_RECOGNIZERS))

Method = TypeVar("Method")


def corner_finder(choice: str | CornerFinder) -> CornerFinder:
    return _look_up(choice, CORNER_FINDERS, "corner finder") if isinstance(choice, str) else choice


def primitive_recognizer(choice: str | PrimitiveRecognizer) -> PrimitiveRecognizer:
    if isinstance(choice, str):
        return _look_up(choice, PRIMITIVE_RECOGNIZERS, "primitive recogniser")
    return choice


def _look_up(name: str, table: Mapping[str, Method], kind: str) -> Method:
    if name not in table:
        raise InputError("unknown_method", f"no {kind} is named {name!r}; try {', '.join(table)}")
    return table[name]
