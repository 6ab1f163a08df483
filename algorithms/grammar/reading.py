"""Chains the stages that read a page."""

from collections.abc import Sequence

from algorithms.grammar.boxes import Box
from algorithms.grammar.library import Library
from algorithms.grammar.single import own_shape
from algorithms.ink import Stroke
from algorithms.results import PageShape, StrokeResult

WRITING_SIZE = 60.0  # pixels


def read_page(
    strokes: Sequence[Stroke], results: Sequence[StrokeResult], library: Library | None = None
) -> tuple[PageShape, ...]:
    """Everything on a page that tidying would replace, in drawing order."""
    return tuple(
        own_shape(index, result)
        for index, (stroke, result) in enumerate(zip(strokes, results, strict=True))
        if Box.around(stroke.x, stroke.y).size > WRITING_SIZE
    )
