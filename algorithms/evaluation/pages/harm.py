"""Whether tidying grossly changed some ink.

It shares no tolerance with the check that the reader applies to itself, so that it can find that
check's faults.
"""

from collections.abc import Sequence

import numpy as np

from algorithms.figures.traced import Traced
from algorithms.geometry import Points, box_size, path_distances, spread_along, squared_gaps
from algorithms.ink import Stroke
from algorithms.results import PageShape

# How far any point may be from the other path: pixels, and a share of the ink's diagonal.
FURTHEST_PIXELS, FURTHEST_SHARE = 14.0, 0.15
# The same for half of each stroke.
USUAL_PIXELS, USUAL_SHARE = 6.0, 0.06
SPACING = 2.0  # pixels between the points that are compared
MOST_POINTS = 2000


def is_harmed(shape: PageShape, strokes: Sequence[Stroke]) -> bool:
    if not shape.geometry:
        return True
    paths = shape.ink(strokes)
    size = abs(box_size(np.concatenate(paths)))
    ink, drawn = _dense(paths), _dense(Traced(shape.geometry).runs)
    gaps = squared_gaps(np.concatenate(ink), np.concatenate(drawn))
    left_out, added = np.sqrt(gaps.min(axis=1)), np.sqrt(gaps.min(axis=0))
    by_stroke = np.split(left_out, np.cumsum([len(path) for path in ink])[:-1])
    return bool(
        max(left_out.max(), added.max()) > FURTHEST_PIXELS + FURTHEST_SHARE * size
        or max(map(np.median, by_stroke)) > USUAL_PIXELS + USUAL_SHARE * size
    )


def _dense(paths: Sequence[Points]) -> list[Points]:
    length = sum(path_distances(path).item(-1) for path in paths)
    return spread_along(paths, min(1 + int(length / SPACING), MOST_POINTS))
