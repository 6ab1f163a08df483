"""Scores models of users' own symbols against each sample's `label`."""

import time
from collections.abc import Sequence

from algorithms.evaluation.cases import UNNAMED, Case, unlabelled
from algorithms.evaluation.readings import ReadingOutcome
from algorithms.ink import MAX_POINTS, Sample, Stroke, StrokeLabels
from algorithms.page_labels import sample_name
from algorithms.symbols import SymbolRecognizer
from algorithms.symbols.recognizer import joined

REJECTED = "(rejected)"


def labelled_symbols(samples: Sequence[Sample]) -> list[tuple[Sample, Case]]:
    cases = [(one, _case(one, i)) for i, one in enumerate(samples, 1) if one.label and one.strokes]
    if not cases:
        raise unlabelled(len(samples), "`label`")
    return cases


def symbol_outcome(model: SymbolRecognizer, sample: Sample, case: Case) -> ReadingOutcome:
    """A rejection counts as wrong."""
    start = time.perf_counter()
    match = model.match(sample.strokes)
    seconds = time.perf_counter() - start
    answer = match.label if match else REJECTED
    return ReadingOutcome(case, case.label, answer, bool(match) and answer == case.label, seconds)


def _case(sample: Sample, number: int) -> Case:
    """Its stroke, which only the report's gallery uses, is all of the sample's in one."""
    points = joined(sample.strokes)
    points = points[:: len(points) // MAX_POINTS + 1]
    name = sample_name(sample, number)
    label, writer = sample.label or UNNAMED, sample.writer or UNNAMED
    return Case(name, label, writer, Stroke(points.real, points.imag), StrokeLabels(), label)
