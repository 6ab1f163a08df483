"""The learned stages of page reading: which strokes are writing, and which form closed shapes."""

from dataclasses import dataclass

import numpy as np

from algorithms.geometry import Floats
from algorithms.grammar.networks import Network, Networks
from algorithms.grammar.outlines import FORMS, Outline, find_outlines, patched
from algorithms.grammar.sheet import Sheet
from algorithms.grammar.writing import Company, glance_features, verdict_features

# Tidying a word is a worse fault than leaving a line, so a stroke must be clearly drawing. The
# larger it is, or the more of a figure it helps to form, the more doubt is allowed.
DOUBT_IF_SMALL, DOUBT_IF_LARGE, LARGE = 0.02, 0.3, 100.0  # the last in pixels
DOUBT_IN_FIGURE = 0.5
CLEAR_OUTLINE = 0.8
ZIGZAG = 1.8  # the least length of an N or a W, in diagonals of its box


@dataclass(frozen=True)
class Survey:
    writing: Floats  # each stroke's chance of being writing
    outlines: list[Outline]
    drawing: set[int]  # the strokes in no outline that are drawing even by themselves


def survey(sheet: Sheet, networks: Networks) -> Survey:
    features, outlines = gather(sheet, networks.glance, networks.outline)
    writing = networks.verdict.probabilities(features)[:, 1]
    outlines = [o for o in outlines if _doubt(sheet, writing, o) < DOUBT_IN_FIGURE]
    letters = [o.strokes[0] for o in outlines if _is_a_letter(sheet, writing, o)]
    writing[letters] = 1
    outlines = [o for o in outlines if o.strokes[0] not in letters]
    allowed = np.where(sheet.sizes < LARGE, DOUBT_IF_SMALL, DOUBT_IF_LARGE)
    free = set(np.flatnonzero(writing < allowed).tolist())
    free.difference_update(*(o.strokes for o in outlines if len(o.strokes) > 1))
    kept, taken = [], set[int]()
    for outline in outlines:  # one may be a second lap of another, and so a patch
        if taken.isdisjoint(outline.strokes):
            free.difference_update(outline.strokes)
            kept.append(patched(sheet, outline, free))
            taken.update(kept[-1].strokes)
            free.difference_update(kept[-1].strokes)
    return Survey(writing, kept, free)


def gather(sheet: Sheet, glance: Network, outline: Network) -> tuple[Floats, list[Outline]]:
    """The features for the verdict on each stroke, and the outlines that went into them."""
    company = Company(sheet)
    first = glance_features(company)
    writing = glance.probabilities(first)[:, 1]
    outlines = find_outlines(company, writing, outline)
    second = verdict_features(company, writing, [(o.strokes, o.confidence) for o in outlines])
    return np.column_stack([first, second]), outlines


def begins_a_word(sheet: Sheet, writing: Floats, stroke: int) -> bool:
    """A small zigzag with a letter to its right, like the N of a "No" beside a connector."""
    size, box = sheet.sizes[stroke], sheet.boxes[stroke]
    if size >= LARGE or sheet.lengths[stroke] < ZIGZAG * size:
        return False
    return any(
        writing[letter] > DOUBT_IF_SMALL
        and box.right < sheet.centers[letter].real < box.right + size
        and box.top < sheet.centers[letter].imag < box.bottom
        for letter in range(stroke + 1, min(stroke + 5, len(sheet)))
    )


def _is_a_letter(sheet: Sheet, writing: Floats, outline: Outline) -> bool:
    """A round stroke is an O if it is empty, and follows or leads a letter of its own size."""
    stroke, size = outline.strokes[0], sheet.sizes[outline.strokes[0]]
    if len(outline.strokes) > 1 or FORMS[outline.odds.argmax()] != "ellipse":
        return False
    box = sheet.boxes[stroke]
    beside = [s for s in sheet.index.meeting(box.grown(size / 2), stroke, 5) if s != stroke]
    letters = [s for s in beside if abs(s - stroke) <= 2 and writing[s] > DOUBT_IN_FIGURE]
    is_empty = not any(box.grown(size / 8).holds(sheet.boxes[s]) for s in beside)
    return is_empty and any(0.65 < sheet.sizes[s] / size < 2.5 for s in letters)


def _doubt(sheet: Sheet, writing: Floats, outline: Outline) -> float:
    strokes = list(outline.strokes)
    touching = sheet.index.meeting(sheet.box_of(strokes), strokes[0], len(strokes) + 1)
    if outline.confidence > CLEAR_OUTLINE and len(touching) == len(strokes):
        # With no word about, one side that is drawing vouches for the others.
        return float(writing[strokes].min())
    return float(np.average(writing[strokes], weights=sheet.lengths[strokes]))
