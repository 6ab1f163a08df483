"""Chooses a page's closed shapes from among the groups of strokes that might be one."""

from dataclasses import dataclass, replace

import numpy as np

from algorithms.geometry import Floats
from algorithms.grammar.groups import Group, candidate_groups
from algorithms.grammar.networks import Network
from algorithms.grammar.outline_features import outline_features
from algorithms.grammar.sheet import Sheet, distances_to_path, projections
from algorithms.grammar.writing import Company

# The outline network's classes, after the first, which is "not an outline".
FORMS = (
    "ellipse",
    "triangle",
    "rectangle",
    "diamond",
    "quadrilateral",
    "pentagon",
    "hexagon",
    "polygon",
)
SURELY_WRITING = 0.995
FEW_NEIGHBOURS = 4
LEAST_SIZE = 5.0  # pixels
LEAST_CONFIDENCE = 0.35
LEAST_CONFIDENCE_IN_TURN = 0.18  # strokes that follow each other round a loop are seldom chance
CLOSE_CALL = 0.1
PATCH_REACH = 0.05  # of the outline's size
PATCH_STRAY = 0.38  # of the patch's size
BRIDGE_STRAY, PROMPT = 0.65, 2  # the same for its ends, within so many strokes of the outline
MAX_PATCHES = 24


@dataclass(frozen=True)
class Outline:
    strokes: Group
    odds: Floats  # of each of FORMS

    @property
    def confidence(self) -> float:
        return float(self.odds.sum())


def find_outlines(company: Company, writing: Floats, network: Network) -> list[Outline]:
    """Closed shapes that share no stroke. `writing` is each stroke's chance of being writing."""
    sheet = company.sheet
    groups, features = outline_features(sheet, candidate_groups(sheet, eligible(company, writing)))
    if not groups:
        return []
    odds = network.probabilities(features)[:, 1:]
    candidates = [Outline(*pair) for pair in zip(groups, odds, strict=True)]
    candidates = [outline for outline in candidates if _is_likely(outline)]
    candidates = [outline for outline in candidates if not _holds_a_head(sheet, outline.strokes)]
    return _completed(sheet, _surest(candidates), candidates)


def eligible(company: Company, writing: Floats) -> list[int]:
    """The strokes that may be in an outline. A short side looks just like a letter at a glance."""
    _, both_ends_meet = company.ends_to(company.ratios > 0)
    secluded = company.present.sum(axis=1) < FEW_NEIGHBOURS
    likely = (writing < SURELY_WRITING) | (both_ends_meet > 0.4) | secluded
    return np.flatnonzero(likely & (company.sheet.sizes > LEAST_SIZE)).tolist()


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
    # A short connector or an arrow's head is close to the outline too, but leads away from it.
    along = misses.max(axis=1) < PATCH_STRAY * sheet.sizes[near]
    # A stroke that fills a gap has only its ends on the ink, and is drawn there and then.
    prompt = np.abs(np.subtract.outer(near, outline.strokes)).min(axis=1) <= PROMPT
    bridges = prompt & (misses[:, [0, -1]].max(axis=1) < BRIDGE_STRAY * sheet.sizes[near])
    bridges &= np.abs(np.diff(sheet.ends[near]))[:, 0] > 0.78 * sheet.lengths[near]
    close = misses.max(axis=1) < np.where(bridges, 1.5 * reach, reach)
    patches = np.array(near)[close & (along | bridges)].tolist()
    return replace(outline, strokes=tuple(sorted((*outline.strokes, *patches))))


def _is_likely(outline: Outline) -> bool:
    first, last, count = outline.strokes[0], outline.strokes[-1], len(outline.strokes)
    in_turn = 1 < count == last - first + 1
    return outline.confidence >= (LEAST_CONFIDENCE_IN_TURN if in_turn else LEAST_CONFIDENCE)


def _holds_a_head(sheet: Sheet, group: Group) -> bool:
    """Whether one stroke is a small V, as on an arrow that points at the rest."""
    strokes = list(group)
    small = sheet.sizes[strokes] < 0.28 * sheet.sizes[strokes].max()
    bent = np.abs(np.diff(sheet.ends[strokes]))[:, 0] < 0.72 * sheet.lengths[strokes]
    wide = (
        np.ptp(projections(sheet.points[strokes], 16), axis=2).min(axis=0)
        > 0.3 * sheet.sizes[strokes]
    )
    return bool((small & bent & wide).any())


def _surest(candidates: list[Outline]) -> list[Outline]:
    """In a close call the group of fewer strokes goes first, and may be completed later."""
    chosen, taken = [], set[int]()
    for outline in sorted(
        candidates, key=lambda o: CLOSE_CALL / 10 * len(o.strokes) - o.confidence
    ):
        if taken.isdisjoint(outline.strokes):
            taken.update(outline.strokes)
            chosen.append(outline)
    return chosen


def _completed(sheet: Sheet, chosen: list[Outline], candidates: list[Outline]) -> list[Outline]:
    """Each outline gives way to one that is nearly as sure and accounts for spare strokes too."""
    owners = {stroke: place for place, o in enumerate(chosen) for stroke in o.strokes}
    for larger in sorted(candidates, key=lambda outline: -outline.confidence):
        places = {owners[stroke] for stroke in larger.strokes if stroke in owners}
        core = chosen[place := min(places)]
        grows = len(places) == 1 and set(core.strokes) < set(larger.strokes)
        as_sure = larger.confidence > core.confidence - CLOSE_CALL
        if grows and as_sure and _only_mends(sheet, core.strokes, larger.strokes):
            chosen[place] = larger
            owners |= dict.fromkeys(larger.strokes, place)
    return chosen


def _only_mends(sheet: Sheet, core: Group, larger: Group) -> bool:
    """Whether each further stroke starts and ends on the rest, as no arrow's head does."""
    for stroke in set(larger) - set(core):
        rest = sheet.points[[other for other in larger if other != stroke]]
        gap = distances_to_path(sheet.ends[stroke], rest).min(axis=0).max()
        if gap > PATCH_STRAY * sheet.sizes[stroke]:
            return False
    return True
