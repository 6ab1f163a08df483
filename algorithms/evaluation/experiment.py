"""Runs methods over labelled ink, through the same pipeline as every other interface."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from algorithms import methods
from algorithms.errors import InputError
from algorithms.evaluation.cases import Case, cases_of, unlabelled
from algorithms.evaluation.corners import CornerOutcome
from algorithms.evaluation.pages.measures import PageScore, is_fully_labelled, score_page
from algorithms.evaluation.pages.outlines import PageOutcome, has_outlines, outline_outcomes
from algorithms.evaluation.readings import ReadingOutcome, family
from algorithms.evaluation.symbols import labelled_symbols, symbol_outcome
from algorithms.ink import Sample
from algorithms.methods import CornerFinder, PrimitiveRecognizer
from algorithms.page_labels import labelled_pages
from algorithms.pipeline import recognize, recognize_sample, tidy_sample
from algorithms.results import Reading, StrokeResult
from algorithms.signals import Trace
from algorithms.symbols import SymbolReader, SymbolRecognizer

Progress = Callable[[int, int], object]  # told how much is done, and how much there is
Item = TypeVar("Item")

EVERY_METHOD = "all"


@dataclass(frozen=True)
class Evaluation:
    """Each method's outcomes, by its name. All methods of a measure saw the same cases."""

    samples: int
    writers: int
    unit: str = "stroke"  # what one outcome of `shapes` is about
    corners: dict[str, list[CornerOutcome]] = field(default_factory=dict)
    primitives: dict[str, list[ReadingOutcome]] = field(default_factory=dict)
    shapes: dict[str, list[ReadingOutcome]] = field(default_factory=dict)
    pages: dict[str, list[PageOutcome]] = field(default_factory=dict)
    sources: dict[str, list[PageScore]] = field(default_factory=dict)  # of fully labelled pages


def evaluate(
    samples: Iterable[Sample],
    corners: Sequence[str] = (),
    primitives: Sequence[str] = (),
    progress: Progress = lambda done, total: None,
) -> Evaluation:
    """Measures the named methods. If none is named, the defaults, as far as there are labels."""
    finders = {
        name: methods.corner_finder(name) for name in _names(corners, methods.CORNER_FINDERS)
    }
    readers = {
        name: methods.primitive_recognizer(name)
        for name in _names(primitives, methods.PRIMITIVE_RECOGNIZERS)
    }
    models = {name: one.symbols for name, one in readers.items() if isinstance(one, SymbolReader)}
    if models and (finders or len(models) < len(readers)):
        message = "models of symbols are scored against `label`; evaluate other methods separately"
        raise InputError("invalid_option", message)
    if models:
        return _evaluate_symbols(list(samples), models, progress)
    ink = LabelledInk(list(samples), with_pages=bool(readers) or not finders)
    ink.require(corners=bool(finders), readings=bool(readers))
    if not (finders or readers):
        finders = {methods.DEFAULT_CORNERS: methods.corner_finder(methods.DEFAULT_CORNERS)}
        default = methods.DEFAULT_PRIMITIVES
        readers = {default: methods.primitive_recognizer(default)}
    total = len(finders) * len(ink.cornered) + len(readers) * (len(ink.named) + len(ink.pages))
    run = _Run(Evaluation(ink.samples, ink.writers), ink, total, progress)
    for name, finder in finders.items():
        run.find_corners(name, finder)
    for name, reader in readers.items():
        run.read_strokes(name, reader)
        run.read_pages(name, reader)
    return run.evaluation


def _evaluate_symbols(
    samples: Sequence[Sample], models: dict[str, SymbolRecognizer], progress: Progress
) -> Evaluation:
    """The outcomes go in `shapes`, as symbols do in a result."""
    cases = labelled_symbols(samples)
    writers = {one.writer for one in samples if one.writer}
    evaluation = Evaluation(len(samples), len(writers), unit="sample")
    for number, (name, model) in enumerate(models.items()):
        for done, (sample, case) in enumerate(cases, number * len(cases) + 1):
            evaluation.shapes.setdefault(name, []).append(symbol_outcome(model, sample, case))
            progress(done, len(models) * len(cases))
    return evaluation


class LabelledInk:
    """What each measure can use of some samples."""

    def __init__(self, samples: Sequence[Sample], *, with_pages: bool) -> None:
        cases = list(cases_of(samples))
        self.samples = len(samples)
        self.writers = len({sample.writer for sample in samples if sample.writer})
        self.cornered = [case for case in cases if case.labels.corners is not None]
        self.named = [case for case in cases if case.labels.primitive or case.shape]
        self.pages = [
            page
            for page in labelled_pages(samples if with_pages else ())
            if has_outlines(page) or (page.sample.strokes and is_fully_labelled(page.labels))
        ]

    def require(self, *, corners: bool, readings: bool) -> None:
        if corners and not self.cornered:
            wanted = "`corners`"
        elif not (self.named or self.pages) and (readings or not self.cornered):
            wanted = f"{'' if readings else '`corners`, '}`shapes`, `primitive` or `shape`"
        else:
            return
        raise unlabelled(self.samples, f"{wanted} label")


@dataclass
class _Run:
    evaluation: Evaluation
    ink: LabelledInk
    total: int
    progress: Progress
    done: int = 0

    def find_corners(self, name: str, finder: CornerFinder) -> None:
        for case, result, seconds in self._timed(self.ink.cornered, finder, _no_reading):
            found = [corner.index for corner in result.corners]
            outcome = CornerOutcome.of(case, found, seconds)
            self.evaluation.corners.setdefault(name, []).append(outcome)

    def read_strokes(self, name: str, reader: PrimitiveRecognizer) -> None:
        for case, result, seconds in self._timed(self.ink.named, _no_corners, reader):
            if primitive := case.labels.primitive:
                right = result.primitive in (primitive, *case.labels.also)
                outcome = ReadingOutcome(case, primitive, result.primitive, right, seconds)
                self.evaluation.primitives.setdefault(name, []).append(outcome)
            if case.shape:
                right = family(result.shape or "") == family(case.shape)
                answer = result.shape or result.primitive
                outcome = ReadingOutcome(case, case.shape, answer, right, seconds)
                self.evaluation.shapes.setdefault(name, []).append(outcome)

    def read_pages(self, name: str, reader: PrimitiveRecognizer) -> None:
        for page in self._counted(self.ink.pages):
            if is_fully_labelled(page.labels):
                result = tidy_sample(page.sample, primitives=reader)
                self.evaluation.sources.setdefault(name, []).append(score_page(page, result))
            else:
                result = recognize_sample(page.sample, primitives=reader)
            for outcome in outline_outcomes(page, result.shapes) if has_outlines(page) else ():
                self.evaluation.pages.setdefault(name, []).append(outcome)

    def _timed(
        self, cases: Sequence[Case], finder: CornerFinder, reader: PrimitiveRecognizer
    ) -> Iterator[tuple[Case, StrokeResult, float]]:
        for case in cases[:3]:  # loading a model is no part of a stroke's time
            recognize(case.stroke, finder, reader)
        for case in self._counted(cases):
            start = time.perf_counter()
            result = recognize(case.stroke, finder, reader)
            yield case, result, time.perf_counter() - start

    def _counted(self, items: Sequence[Item]) -> Iterator[Item]:
        for item in items:
            yield item
            self.done += 1
            self.progress(self.done, self.total)


def _names(chosen: Sequence[str], table: Iterable[str]) -> list[str]:
    return [name for choice in chosen for name in (table if choice == EVERY_METHOD else [choice])]


def _no_corners(trace: Trace) -> list[int]:
    return []


def _no_reading(trace: Trace) -> list[Reading]:
    return [Reading("line", None, 0.0, ())]
