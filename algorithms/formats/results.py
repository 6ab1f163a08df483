"""The files that hold what was read in ink, such as tidied shapes."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import msgspec

from algorithms.formats import svg
from algorithms.formats.drawing import Drawing
from algorithms.ink import Sample
from algorithms.results import SampleResult

Part = TypeVar("Part")


@dataclass(frozen=True)
class ResultWriter(Generic[Part]):
    """In two steps, so that other processes can prepare the parts that one process writes."""

    prepare: Callable[[Sample, SampleResult], Part]
    write: Callable[[Iterable[Part]], Iterator[bytes]]


def result_line(result: SampleResult) -> bytes:
    return msgspec.json.encode(result) + b"\n"


def _line(sample: Sample, result: SampleResult) -> bytes:
    return result_line(result)


def _drawing(sample: Sample, result: SampleResult) -> Drawing:
    return Drawing.of(sample, result.shapes)


# By suffix.
RESULT_WRITERS: dict[str, ResultWriter[Any]] = {
    "jsonl": ResultWriter(_line, iter),
    "svg": ResultWriter(_drawing, svg.write_drawings),
}
