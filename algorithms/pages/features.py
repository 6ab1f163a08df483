"""What the network is told of each stroke, and of each stroke with each of its neighbours."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from algorithms.geometry import Indices
from algorithms.pages.sheet import FROM_AN_END, Sheet

Features = NDArray[np.float32]
Array = NDArray[Any]

FINE = 6.0  # pixels; lengths enter as logarithms, which level off below this
BATCH = 128  # strokes at a time, which keeps the large temporary arrays in the processor's cache
LIMIT = 8.0  # no feature of any ink that was trained on is this large


def stroke_features(sheet: Sheet) -> Features:
    sizes = sheet.sizes[:, None]
    outline = (sheet.points - sheet.centers[:, None]) * (2 / sizes)
    steps = np.diff(sheet.points) / (sheet.lengths[:, None] / outline.shape[1] + 0.01)
    bends = steps[:, 1:] * steps[:, :-1].conj()
    near_ends = np.diff(sheet.tips) / np.diff(FROM_AN_END)
    end_bends = near_ends[..., 1:] * near_ends[..., :-1].conj()
    extent = sheet.high - sheet.low
    chord = np.abs(sheet.points[:, -1] - sheet.points[:, 0])
    lengths = np.column_stack((sheet.sizes, sheet.lengths, extent.real, extent.imag, chord))
    return _side_by_side(
        len(sheet),
        outline,
        steps,
        1 - bends,
        np.abs(outline[:, 1::2] - outline[:, :1]),
        np.abs(outline[:, :-1:2] - outline[:, -1:]),
        near_ends,
        np.abs(end_bends) - end_bends,
        2 * (_logarithm(lengths) - 1),
        np.log1p(lengths[:, 1:] / sizes),
    )


def pair_features(sheet: Sheet, neighbours: Indices) -> Features:
    """A row for each entry of `neighbours`."""
    inked = (sheet.points[:, ::2] - sheet.centers[:, None]).astype(np.complex64).T.copy()
    inwards = sheet.tips[..., 3] - sheet.tips[..., 0]
    headings = (-inwards / (np.abs(inwards) + 1)).astype(np.complex64).T.copy()
    batches = []
    for start in range(0, len(sheet), BATCH):
        others = neighbours[start : start + BATCH]
        own = np.repeat(np.arange(start, start + len(others)), others.shape[1])
        batches.append(_pairs(sheet, inked, headings, own, others.ravel()))
    return np.concatenate(batches)


def _pairs(sheet: Sheet, inked: Array, headings: Array, own: Indices, other: Indices) -> Features:
    """Pairs lie along the last axis throughout, where numpy is quickest."""
    offset = (sheet.centers[other] - sheet.centers[own]).astype(np.complex64)
    mine, theirs = inked.take(own, axis=1), inked.take(other, axis=1) + offset
    my_headings, their_headings = headings.take(own, axis=1), headings.take(other, axis=1)
    my_ends, their_ends = mine[[0, -1]], theirs[[0, -1]]
    end_to_end = (their_ends - my_ends[:, None]).reshape(4, -1)
    ahead = my_headings.conj()
    gaps = np.concatenate((_distances(mine[::3], theirs), _distances(theirs[::3], mine)))
    edges = np.array([sheet.low[other] - sheet.low[own], sheet.high[other] - sheet.high[own]])
    smaller = np.minimum(sheet.sizes[own], sheet.sizes[other]).astype(np.float32)
    order = (other - own).astype(np.float32)
    vectors = np.concatenate(
        (
            offset[None],
            edges.astype(np.complex64),
            end_to_end * ahead.repeat(2, axis=0),  # as seen from each end, looking onwards
            (theirs[len(theirs) // 2] - my_ends) * ahead,
        )
    )
    turns = (their_headings * ahead[:, None]).reshape(4, -1)
    rows = (
        _logarithm(vectors.real),
        _logarithm(vectors.imag),
        _logarithm(np.abs(end_to_end)) - 1,
        _logarithm(gaps) - 1,
        _logarithm(gaps.min(axis=0, keepdims=True)) - 1,
        smaller / (smaller + 4 * gaps[[0, 4, 5, 9]]),
        turns.real,
        turns.imag,
        np.array([np.log(sheet.sizes[other] / sheet.sizes[own]), _logarithm(order * FINE)]),
        np.array([order == -1, order == 0, order == 1]),
    )
    return np.concatenate(rows, dtype=np.float32).T.clip(-LIMIT, LIMIT)


def _distances(probes: Array, path: Array) -> Array:
    """From each probe to the nearest place on the path."""
    step = np.diff(path, axis=0)[:, None]
    dx, dy = np.ascontiguousarray(step.real), np.ascontiguousarray(step.imag)
    x, y = (part(probes).copy() - part(path[:-1, None]).copy() for part in (np.real, np.imag))
    share = ((x * dx + y * dy) / (dx * dx + dy * dy + 1e-6)).clip(0, 1)
    x -= share * dx
    y -= share * dy
    return np.asarray(np.sqrt((x * x + y * y).min(axis=0)))


def _logarithm(lengths: Array) -> Array:
    return np.asarray(np.copysign(np.log1p(np.abs(lengths) / FINE), lengths) / 2)


def _side_by_side(count: int, *parts: Array) -> Features:
    """A complex number takes two columns."""
    columns = [np.ascontiguousarray(part).view(np.float64).reshape(count, -1) for part in parts]
    return np.concatenate(columns, axis=1, dtype=np.float32).clip(-LIMIT, LIMIT)
