"""Previews of a stroke that is still being drawn."""

from algorithms import methods
from algorithms.ink import Stroke
from algorithms.pipeline import recognize
from algorithms.results import StrokeResult


class LiveReader:
    """Follows one open stroke."""

    def __init__(
        self, corners: str = methods.DEFAULT_CORNERS, primitives: str = methods.DEFAULT_PRIMITIVES
    ) -> None:
        self._corners = methods.corner_finder(corners)
        self._primitives = methods.primitive_recognizer(primitives)

    def preview(self, stroke: Stroke) -> StrokeResult:
        """The result for all the points so far."""
        return recognize(stroke, self._corners, self._primitives)
