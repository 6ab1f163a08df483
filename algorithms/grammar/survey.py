"""The learned stages of page reading: which strokes are writing, and which form closed shapes."""

from dataclasses import dataclass

import numpy as np

from algorithms.geometry import Floats
from algorithms.grammar.networks import Network, Networks
from algorithms.grammar.outlines import Outline, find_outlines, patched
from algorithms.grammar.sheet import Sheet
from algorithms.grammar.writing import Company, glance_features, verdict_features

# Tidying a word is a worse fault than leaving a line, so a stroke must be clearly drawing. The
# more of a figure the strokes form, the more doubt is allowed.
DOUBT_ALONE = 0.15
DOUBT_IN_FIGURE = 0.5


@dataclass(frozen=True)
class Survey:
    writing: Floats  # each stroke's chance of being writing
    outlines: list[Outline]


def survey(sheet: Sheet, networks: Networks) -> Survey:
    features, outlines = gather(sheet, networks.glance, networks.outline)
    writing = networks.verdict.probabilities(features)[:, 1]
    outlines = [o for o in outlines if _doubt(sheet, writing, o) < DOUBT_IN_FIGURE]
    free = set(np.flatnonzero(writing < DOUBT_IN_FIGURE).tolist())
    kept, taken = [], set[int]()
    free.difference_update(*(o.strokes for o in outlines if len(o.strokes) > 1))
    for outline in outlines:  # one may be a second lap of another, and so a patch
        if taken.isdisjoint(outline.strokes):
            free.difference_update(outline.strokes)
            kept.append(patched(sheet, outline, free))
            taken.update(kept[-1].strokes)
            free.difference_update(kept[-1].strokes)
    return Survey(writing, kept)


def gather(sheet: Sheet, glance: Network, outline: Network) -> tuple[Floats, list[Outline]]:
    """The features for the verdict on each stroke, and the outlines that went into them."""
    company = Company(sheet)
    first = glance_features(company)
    writing = glance.probabilities(first)[:, 1]
    outlines = find_outlines(company, writing, outline)
    second = verdict_features(company, writing, [(o.strokes, o.confidence) for o in outlines])
    return np.column_stack([first, second]), outlines


def _doubt(sheet: Sheet, writing: Floats, outline: Outline) -> float:
    strokes = list(outline.strokes)
    return float(np.average(writing[strokes], weights=sheet.lengths[strokes]))
