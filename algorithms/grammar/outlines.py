"""Chooses a page's closed shapes from among the groups of strokes that might be one."""

from dataclasses import dataclass, replace

import numpy as np

from algorithms.geometry import Floats
from algorithms.grammar.groups import Group, candidate_groups
from algorithms.grammar.networks import Network
from algorithms.grammar.outline_features import outline_features
from algorithms.grammar.sheet import Sheet, distances_to_path

# The outline network's classes, after the first, which is "not an outline".
FORMS = (
    "ellipse", "triangle", "rectangle", "diamond", "quadrilateral", "pentagon", "hexagon", "polygon",
)  # fmt: skip
SURELY_WRITING = 0.97
LEAST_SIZE = 5.0  # pixels
LEAST_CONFIDENCE = 0.35
STROKE_BONUS = 0.04  # an outline that accounts for more strokes wins a close call
PATCH_REACH = 0.05  # of the outline's size
MAX_PATCHES = 24


@dataclass(frozen=True)
class Outline:
    strokes: Group
    odds: Floats  # of each of FORMS

    @property
    def confidence(self) -> float:
        return float(self.odds.sum())


def find_outlines(sheet: Sheet, writing: Floats, network: Network) -> list[Outline]:
    """Closed shapes that share no stroke. `writing` is each stroke's chance of being writing."""
    groups, features = outline_features(sheet, candidate_groups(sheet, eligible(sheet, writing)))
    if not groups:
        return []
    odds = network.probabilities(features)[:, 1:]
    candidates = [Outline(*pair) for pair in zip(groups, odds, strict=True)]
    candidates = [outline for outline in candidates if outline.confidence >= LEAST_CONFIDENCE]
    chosen, taken = [], set[int]()
    for outline in sorted(candidates, key=lambda outline: -_merit(outline, writing)):
        if taken.isdisjoint(outline.strokes):
            taken.update(outline.strokes)
            chosen.append(outline)
    return chosen


def eligible(sheet: Sheet, writing: Floats) -> list[int]:
    strokes: list[int] = np.flatnonzero(
        (writing < SURELY_WRITING) & (sheet.sizes > LEAST_SIZE)
    ).tolist()
    return strokes


def patched(sheet: Sheet, outline: Outline, free: set[int]) -> Outline:
    """The outline with those free strokes that only go over it again or fill a gap in it."""
    box = sheet.box_of(outline.strokes)
    reach = PATCH_REACH * box.size
    near = sheet.index.meeting(box.grown(reach), outline.strokes[0], 4 * MAX_PATCHES)
    near = [stroke for stroke in near if stroke in free][:MAX_PATCHES]
    if not near:
        return outline
    ink = sheet.points[list(outline.strokes)]
    probes = sheet.points[near][:, [0, 8, 16, 23, 31]]
    misses = distances_to_path(probes.ravel(), ink).min(axis=0).reshape(probes.shape)
    # A short connector is also close to the outline all along, but it leads away from it.
    along = np.ptp(misses, axis=1) < 0.45 * sheet.sizes[near]
    patches = np.array(near)[(misses.max(axis=1) < reach) & along].tolist()
    return replace(outline, strokes=tuple(sorted((*outline.strokes, *patches))))


def _merit(outline: Outline, writing: Floats) -> float:
    doubt = float(writing[list(outline.strokes)].max())
    return outline.confidence + STROKE_BONUS * len(outline.strokes) - 0.15 * doubt
