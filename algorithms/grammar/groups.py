"""Finds the groups of strokes that might be one outline, without trying every subset.

A group grows by a stroke that one of its ends meets. It stops once its ink lies well inside its
own convex hull, since no further stroke can bring that ink back to the outline.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from algorithms.geometry import Floats, Indices
from algorithms.grammar.sheet import Sheet, batches, hull_depths

MAX_STROKES = 8
MAX_GAP = 0.3  # of the larger stroke
MAX_LINKS = 7  # of one stroke
MAX_DEPTH = 0.12  # of the group's size, on average along any one of its strokes
BEAM = 8  # groups of each count that are kept for one first stroke
CONSIDERED = 24

Group = tuple[int, ...]


def candidate_groups(sheet: Sheet, strokes: Sequence[int]) -> list[Group]:
    links = _links(sheet, strokes)
    level: list[Group] = [(stroke,) for stroke in strokes]
    found = list(level)
    while level and len(level[0]) < MAX_STROKES:
        grown = {
            tuple(sorted((*group, other)))
            for group in level
            for other in set().union(*map(links.__getitem__, group)).difference(group)
        }
        level = _likeliest(sheet, sorted(grown))
        found += level
    return found


def _links(sheet: Sheet, strokes: Sequence[int]) -> dict[int, set[int]]:
    index = sheet.index_of(strokes)
    pairs = [
        (stroke, other)
        for stroke in strokes
        for other in index.meeting(
            sheet.boxes[stroke].grown(MAX_GAP * sheet.sizes.item(stroke)), stroke, CONSIDERED
        )
        if other != stroke
    ]
    first, second = np.array(pairs, dtype=np.intp).reshape(-1, 2).T
    gaps = np.minimum(sheet.end_gaps(first, second), sheet.end_gaps(second, first)).min(axis=1)
    gaps /= np.maximum(sheet.sizes[first], sheet.sizes[second])
    ranks = gaps + 0.05 * np.log2(np.abs(first - second))
    links: dict[int, set[int]] = defaultdict(set)
    for place in ranks.argsort(kind="stable").tolist():
        a, b = pairs[place]
        if gaps[place] < MAX_GAP and max(len(links[a]), len(links[b])) < MAX_LINKS:
            links[a].add(b)
            links[b].add(a)
    return links


def _likeliest(sheet: Sheet, groups: list[Group]) -> list[Group]:
    if not groups:
        return []
    members = np.array(groups)
    depths = np.concatenate([_depths(sheet, members[rows]) for rows in batches(len(groups))])
    interruptions = (np.diff(members) > 1).sum(axis=1)
    kept, counts = [], Counter[int]()
    for place in (depths + 0.012 * interruptions).argsort(kind="stable").tolist():
        group = groups[place]
        if depths[place] < MAX_DEPTH and counts[group[0]] < BEAM:
            counts[group[0]] += 1
            kept.append(group)
    return kept


def _depths(sheet: Sheet, members: Indices) -> Floats:
    points = sheet.points[members[..., None], [0, 4, 9, 13, 18, 22, 27, 31]]
    flat = points.reshape(len(members), -1)
    sizes = np.hypot(np.ptp(flat.real, axis=1), np.ptp(flat.imag, axis=1)) + 1
    return np.asarray(hull_depths(flat).reshape(points.shape).mean(axis=2).max(axis=1) / sizes)
