"""A symbol model in the place of a primitive recogniser."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from algorithms.figures.as_drawn import as_drawn
from algorithms.ink import Stroke
from algorithms.results import PageShape, Reading, ShapeReading, StrokeResult
from algorithms.signals import Trace
from algorithms.symbols.recognizer import SymbolRecognizer

MAX_ALTERNATIVES = 2


@dataclass(frozen=True)
class SymbolReader:
    """Reads each stroke with `primitives`, and a whole sample as one of the symbols."""

    symbols: SymbolRecognizer
    primitives: Callable[[Trace], Sequence[Reading]]

    def __call__(self, trace: Trace) -> Sequence[Reading]:
        return self.primitives(trace)

    def shapes(
        self, strokes: Sequence[Stroke], results: Sequence[StrokeResult]
    ) -> tuple[PageShape, ...]:
        """One entry over all the strokes, drawn as their own tidy segments, or none."""
        matches = self.symbols.rank(strokes) if strokes else []
        if not matches or not matches[0].accepted:
            return ()
        geometry = as_drawn(strokes, results)
        best, *others = (
            ShapeReading(match.label, round(match.confidence, 3), geometry)
            for match in matches[: 1 + MAX_ALTERNATIVES]
        )
        every = tuple(range(len(strokes)))
        return (PageShape(best.shape, every, best.confidence, geometry, tuple(others)),)
