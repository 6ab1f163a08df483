"""Several strokes as the one path that they form."""

from collections import deque
from collections.abc import Sequence

import numpy as np

from algorithms.geometry import (
    Points,
    evenly_spaced,
    path_distances,
    squared_gaps,
)

SPACING = 2.0  # pixels
MOST_POINTS = 400
OVERLAP = 15  # points at an end, within which two strokes may cross or run over each other
RETRACED = 9.0  # pixels; ink that is no further from the path adds nothing to it


def evenly(path: Points) -> Points:
    return evenly_spaced(path, min(3 + int(path_distances(path).item(-1) / SPACING), MOST_POINTS))


def joined(paths: Sequence[Points]) -> Points:
    """From the longest stroke, on to whichever end is nearest. It runs as the first was drawn."""
    runs = [evenly(path) for path in paths]
    if len(runs) == 1:
        return runs[0]
    ends = np.array([run[[0, -1]] for run in runs])
    start = max(range(len(runs)), key=lambda i: len(runs[i]))
    chain, is_forward = deque([runs[start]]), True
    ends[start] = np.inf
    for _ in runs[1:]:
        gaps = np.abs(ends[None] - np.array([chain[-1][-1], chain[0][0]])[:, None, None])
        index = int(gaps.min(axis=(0, 2)).argmin())
        ends[index] = np.inf
        run = _not_retraced(runs[index], np.concatenate((chain[0], chain[-1])))
        if not len(run):
            continue
        ways = np.abs(run[[0, -1]] - np.array([[chain[-1][-1]], [chain[0][0]]]))
        at_front, is_reversed = divmod(int(ways.argmin()), 2)
        run, last = run[:: -1 if is_reversed else 1], chain[0][::-1] if at_front else chain[-1]
        last, run = _trimmed(last, run)
        if at_front:
            chain[0] = last[::-1]
            chain.appendleft(run[::-1])
        else:
            chain[-1] = last
            chain.append(run)
        is_forward = is_reversed == at_front if index == 0 else is_forward
    return evenly(np.concatenate(chain))[:: 1 if is_forward else -1]


def _not_retraced(run: Points, before: Points) -> Points:
    """Without any long stretch, at either end, that only goes over earlier ink."""
    fresh = np.flatnonzero(squared_gaps(run, before).min(axis=1) > RETRACED**2)
    if not len(fresh):
        return run[:0]
    first, last = fresh.item(0), fresh.item(-1)
    return run[first if first > OVERLAP else 0 : last + 1 if len(run) - last > OVERLAP else None]


def _trimmed(before: Points, after: Points) -> tuple[Points, Points]:
    """Without what runs on past the place where they come nearest."""
    back, on = (min(OVERLAP, 1 + len(run) // 3) for run in (before, after))
    gaps = squared_gaps(before[::-1][:back], after[:on])
    spare, first = divmod(int(gaps.argmin()), on)
    return before[: len(before) - spare], after[first:]
