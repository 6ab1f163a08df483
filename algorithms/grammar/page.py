"""A board's strokes, read only around the one that changed."""

from collections.abc import Callable
from dataclasses import replace

from algorithms.grammar.boxes import Box, BoxIndex, union
from algorithms.grammar.library import Library
from algorithms.grammar.reading import read_page
from algorithms.ink import Stroke
from algorithms.results import PageShape, StrokeResult

TOUCH = 12.0  # pixels
CONTEXT = 90.0  # pixels around the strokes in question, which tell writing from drawing
MAX_TOUCHING = 40
MAX_READ = 120


class Page:
    """Strokes by key. Keys are integers that rise in drawing order; they may have gaps."""

    def __init__(
        self, recognize: Callable[[Stroke], StrokeResult], library: Library | None = None
    ) -> None:
        self.library = library  # may be replaced at any time
        self._recognize = recognize
        self._strokes: dict[int, Stroke] = {}
        self._results: dict[int, StrokeResult] = {}
        self._index = BoxIndex()

    def add(self, key: int, stroke: Stroke, result: StrokeResult | None = None) -> None:
        """Adds or replaces a stroke. Without a result, it is recognised when first needed."""
        self.remove(key)
        self._strokes[key] = stroke
        self._index.add(key, Box.around(stroke.x, stroke.y))
        if result is not None:
            self._results[key] = result

    def remove(self, key: int) -> None:
        """Forgets a stroke, if it is there."""
        if self._strokes.pop(key, None) is not None:
            self._results.pop(key, None)
            self._index.remove(key)

    def read_near(self, key: int) -> tuple[PageShape, ...]:
        """The shapes that hold this stroke or one that touches it. None has `part_of` set."""
        touching = self._touching([key])
        # The far side of a square touches only the sides that touch this one.
        linked = self._touching(touching)
        area = union(self._index.boxes[other] for other in linked).grown(CONTEXT)
        ranked = dict.fromkeys([*touching, *linked, *self._index.meeting(area, key, MAX_READ)])
        keys = sorted(list(ranked)[:MAX_READ])
        strokes = [self._strokes[other] for other in keys]
        shapes = read_page(strokes, [self._result(other) for other in keys], self.library)
        return tuple(
            replace(shape, strokes=tuple(keys[i] for i in shape.strokes))
            for shape in shapes
            if shape.part_of is None and any(keys[i] in touching for i in shape.strokes)
        )

    def _touching(self, keys: list[int]) -> list[int]:
        found = dict.fromkeys(keys)
        for key in keys:
            box = self._index.boxes[key]
            reach = box.grown(TOUCH + 0.15 * box.size)
            found.update(dict.fromkeys(self._index.meeting(reach, key, MAX_TOUCHING)))
        return list(found)

    def _result(self, key: int) -> StrokeResult:
        if key not in self._results:
            self._results[key] = self._recognize(self._strokes[key])
        return self._results[key]
