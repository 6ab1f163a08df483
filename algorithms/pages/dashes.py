"""Strokes that are the dashes of one line."""

import numpy as np

from algorithms.figures.check import ReplacedInk
from algorithms.figures.joining import joined
from algorithms.geometry import Points, path_distances, squared_gaps
from algorithms.pages.evidence import Evidence, Group

LEAST_DASHES = 3
UNEVEN = 2.0, 8.0  # no gap is more than this many usual gaps, plus this many pixels
WIDEST_GAP = 24.0, 0.2  # nor more than this many pixels, plus this share of the whole


def are_dashes(page: Evidence, group: Group) -> bool:
    return len(group) >= LEAST_DASHES and bool(page.beliefs.is_dash.take(group).mean() > 0)


def runs_of_dashes(page: Evidence, group: Group) -> list[Group]:
    """Two dashed lines side by side are easily taken for one, but the gap between them is wider."""
    gaps = page.gaps(group)
    np.fill_diagonal(gaps, np.inf)
    return page.clusters(group, UNEVEN[0] * float(np.median(gaps.min(axis=1))) + UNEVEN[1])


def course_of_dashes(page: Evidence, group: Group) -> Points | None:
    """The unbroken path, if these strokes are dashes along one."""
    if not are_dashes(page, group):
        return None
    course, ink = joined(page.paths(group)), ReplacedInk(page.paths(group))
    widest = 2 * np.sqrt(squared_gaps(course, ink.points).min(axis=1).max())
    is_broken = path_distances(course)[-1] > 1.1 * page.sheet.lengths.take(group).sum()
    return course if is_broken and widest < WIDEST_GAP[0] + WIDEST_GAP[1] * ink.size else None
