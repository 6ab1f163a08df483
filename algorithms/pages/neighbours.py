"""Chooses the strokes that each stroke is read with, at a cost in step with the page's size."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from algorithms.geometry import Floats, Indices
from algorithms.pages.sheet import POINTS, Sheet

NEIGHBOURS = 16
# Ink further off than two strokes' reaches together has no say in how either is read.
LEAST_REACH, MOST_REACH = 25.0, 120.0  # pixels
BLOCK = 24  # strokes whose neighbours are always sought together
BLOCK_PAIRS = 8_000  # or more strokes, if they make no more pairs than this
MOST_CANDIDATES = 256  # in a pile, only those nearest in drawing order are looked at
PROBES = np.arange(0, POINTS, 6)
FAR = np.float32(1e9)

Gaps = NDArray[np.float32]


def neighbours(sheet: Sheet) -> Indices:
    """A row for each stroke. A stroke with too few others in reach fills its row with itself."""
    reach = np.minimum(LEAST_REACH + sheet.sizes / 2, MOST_REACH)[:, None]
    low, high = (np.column_stack((edge.real, edge.imag)) for edge in (sheet.low, sheet.high))
    everything = np.arange(len(sheet))
    chosen = np.repeat(everything[:, None], NEIGHBOURS, axis=1)
    for own, others in _blocks(everything, everything, low - reach, high + reach):
        apart = np.maximum(low[others] - high[own, None], low[own, None] - high[others])
        box_gaps = np.maximum(apart[..., 0], apart[..., 1])
        barred = (box_gaps > reach[own] + reach[others].T) | (own[:, None] == others)
        _choose(chosen, own, others, _rankings(sheet, own, others, box_gaps), barred)
    return chosen


def _blocks(
    own: Indices, others: Indices, low: Floats, high: Floats
) -> Iterator[tuple[Indices, Indices]]:
    """Halves the strokes until each part, with the strokes in its reach, is small."""
    meeting = (low[others] <= high[own].max(axis=0)) & (high[others] >= low[own].min(axis=0))
    others = others[meeting.all(axis=1)]
    if len(own) <= BLOCK or len(own) * len(others) <= BLOCK_PAIRS:
        if len(others) > MOST_CANDIDATES:
            recency = np.abs(others - np.median(own))
            others = others[np.argpartition(recency, MOST_CANDIDATES)[:MOST_CANDIDATES]]
        yield own, others
        return
    edges = np.hstack((low[own], high[own]))
    spreads = np.ptp(edges, axis=0)
    # Places cannot part a pile, but drawing order can.
    key = edges[:, spreads.argmax()] if spreads.max() > 2 * MOST_REACH else own
    for half in np.array_split(own[np.argsort(key, kind="stable")], 2):
        yield from _blocks(half, others, low, high)


def _rankings(
    sheet: Sheet, own: Indices, others: Indices, box_gaps: Floats
) -> list[tuple[int, Gaps]]:
    """Several senses of "near", each with how many neighbours it chooses."""
    origin = sheet.centers[own[0]]
    mine, theirs = (
        (sheet.points[strokes][:, PROBES].T - origin).astype(np.complex64)
        for strokes in (own, others)
    )
    gaps = np.abs(mine[:, None, :, None] - theirs[None, :, None, :])
    between_probes = (sheet.lengths[own, None] + sheet.lengths[others]) / (3 * len(PROBES))
    least = gaps.min(axis=(0, 1))
    ink = np.maximum(least - between_probes, box_gaps).clip(0) + least / 8
    rankings = [
        (4, np.abs(others - own[:, None] + 0.1)),
        (2, np.minimum(gaps[0, 0], gaps[0, -1])),
        (2, np.minimum(gaps[-1, 0], gaps[-1, -1])),
        (4, (ink + 8) / sheet.sizes[others]),  # a box is seen past the letters inside it
        (4, ink),
    ]
    return [(count, ranking.astype(np.float32)) for count, ranking in rankings]


def _choose(
    chosen: Indices,
    own: Indices,
    others: Indices,
    rankings: list[tuple[int, Gaps]],
    barred: NDArray[np.bool_],
) -> None:
    rows, column = np.arange(len(own)), 0
    for count, ranking in rankings:
        ranking[barred] = FAR
        for _ in range(count):
            best = ranking.argmin(axis=1)
            chosen[own, column] = np.where(barred[rows, best], own, others[best])
            ranking[rows, best], barred[rows, best] = FAR, True
            column += 1
