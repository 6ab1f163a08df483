"""Offers groups of strokes to the matchers of taught symbols."""

from collections.abc import Iterator, Sequence

from algorithms.geometry import Floats
from algorithms.grammar.boxes import union
from algorithms.grammar.library import Matcher
from algorithms.grammar.sheet import Sheet
from algorithms.grammar.single import page_shape
from algorithms.grammar.survey import DOUBT_IN_FIGURE
from algorithms.ink import Stroke
from algorithms.results import PageShape, ShapeReading, StrokeResult

LEAST_CONFIDENCE = 0.5
MAX_STROKES = 10
REACH = 0.45  # from one stroke to those before it, in sizes of the larger
STROKE_BONUS = 0.03


def find_taught(
    strokes: Sequence[Stroke],
    results: Sequence[StrokeResult],
    sheet: Sheet,
    writing: Floats,
    matchers: Sequence[Matcher],
) -> Iterator[PageShape]:
    """The surest matches that share no stroke."""
    found = [
        (group, match)
        for group in _groups(sheet, writing)
        for matcher in matchers
        if (match := matcher([strokes[i] for i in group])) and match.confidence >= LEAST_CONFIDENCE
    ]
    taken: set[int] = set()
    for group, match in sorted(found, key=lambda f: -f[1].confidence - STROKE_BONUS * len(f[0])):
        if taken.isdisjoint(group):
            taken.update(group)
            fits = tuple(segment.geometry for i in group for segment in results[i].segments)
            reading = ShapeReading(match.name, match.confidence, match.geometry or fits)
            yield page_shape(group, [reading])


def _groups(sheet: Sheet, writing: Floats) -> Iterator[range]:
    """Runs of strokes that were drawn one after another, close together.

    A run of writing counts only if it stands apart, so no letter is taken out of a word.
    """
    for first in range(len(sheet)):
        stop = _run_end(sheet, first)
        for last in range(first, min(stop, first + MAX_STROKES)):
            group = range(first, last + 1)
            doubt = writing[group] @ sheet.lengths[group] / sheet.lengths[group].sum()
            if doubt < DOUBT_IN_FIGURE or (last + 1 == stop and _stands_apart(sheet, group)):
                yield group


def _run_end(sheet: Sheet, first: int) -> int:
    box = sheet.boxes[first]
    for stop in range(first + 1, min(first + MAX_STROKES + 1, len(sheet))):
        following = sheet.boxes[stop]
        if not box.grown(REACH * max(box.size, following.size)).meets(following):
            return stop
        box = union((box, following))
    return min(first + MAX_STROKES + 1, len(sheet))


def _stands_apart(sheet: Sheet, group: range) -> bool:
    box = sheet.box_of(group)
    near = sheet.index.meeting(box.grown(REACH * box.size), group[0], MAX_STROKES + 1)
    return all(stroke in group for stroke in near)
