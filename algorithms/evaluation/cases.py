"""The labelled strokes of a file, and one method's verdict on each."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from statistics import fmean
from typing import Protocol, TypeVar

from algorithms.errors import InputError
from algorithms.ink import Sample, Stroke, StrokeLabels
from algorithms.page_labels import sample_name
from algorithms.training.feature_table import stroke_labels

UNNAMED = "(none)"


@dataclass(frozen=True)
class Case:
    name: str
    label: str
    writer: str
    stroke: Stroke
    labels: StrokeLabels
    shape: str | None  # the sample's, when this stroke is all of it


class Judged(Protocol):
    @property
    def right(self) -> bool: ...


Outcome = TypeVar("Outcome", bound=Judged)
Item = TypeVar("Item")


def cases_of(samples: Iterable[Sample]) -> Iterator[Case]:
    for number, sample in enumerate(samples, start=1):
        name = sample_name(sample, number)
        alone = len(sample.strokes) == 1
        labelled = zip(sample.strokes, stroke_labels(sample), strict=True)
        for index, (stroke, labels) in enumerate(labelled):
            yield _checked(
                Case(
                    name if alone else f"{name}, stroke {index}",
                    sample.label or UNNAMED,
                    sample.writer or UNNAMED,
                    stroke,
                    labels,
                    sample.shape if alone else None,
                )
            )


def unlabelled(samples: int, wanted: str) -> InputError:
    lack = "the one sample has no" if samples == 1 else f"none of the {samples:,} samples has a"
    return InputError("unlabelled", f"{lack} {wanted} to score against")


def grouped(outcomes: Iterable[Item], key: Callable[[Item], str]) -> dict[str, list[Item]]:
    groups = defaultdict(list)
    for outcome in outcomes:
        groups[key(outcome)].append(outcome)
    return dict(sorted(groups.items()))


def accuracy(outcomes: Iterable[Judged]) -> float:
    return fmean(outcome.right for outcome in outcomes)


def accuracy_by(outcomes: Iterable[Outcome], key: Callable[[Outcome], str]) -> dict[str, float]:
    return {name: accuracy(group) for name, group in grouped(outcomes, key).items()}


def _checked(case: Case) -> Case:
    for corner in case.labels.corners or ():
        if not 0 <= corner < len(case.stroke):
            message = (
                f"sample {case.name!r}: corner {corner} is not one of the stroke's"
                f" {len(case.stroke):,} points, which count from 0"
            )
            raise InputError("invalid_sample", message)
    return case
