"""What tidying promises, measured without the product's own check."""

from itertools import combinations

import numpy as np

SHARES = np.linspace(0, 1, 200)


def fine(path):
    along = np.r_[0, np.cumsum(np.abs(np.diff(path)))]
    return np.interp(np.linspace(0, along[-1], 2 + int(along[-1] / 1.5)), along, path)


def drawn(shape, geometry=None):
    return np.concatenate([fine(piece.at(SHARES)) for piece in geometry or shape.geometry])


def inked(shape, strokes):
    shared = [strokes[stroke].points[first : last + 1] for stroke, first, last in shape.spans]
    return np.concatenate([fine(p) for p in [*(strokes[s].points for s in shape.strokes), *shared]])


def extent(points):
    return complex(np.ptp(points.real), np.ptp(points.imag))


def gap(first, second):
    """The least distance between two sets of points. Far apart, it is only a lower bound."""
    axes = ((first.real, second.real), (first.imag, second.imag))
    apart = [max(a.min() - b.max(), b.min() - a.max()) for a, b in axes]
    return max(apart) if max(apart) > 30 else np.abs(first[:, None] - second).min()


def is_faithful(shape, strokes, geometry=None):
    """No ink is far from the geometry, nor any of the geometry from the ink."""
    ink = inked(shape, strokes)
    gaps = np.abs(ink[:, None] - drawn(shape, geometry))
    return max(gaps.min(axis=0).max(), gaps.min(axis=1).max()) <= 14 + 0.15 * abs(extent(ink))


def relations(shapes, strokes):
    """For each two shapes that are near, their indices and their gap before and after."""
    whole = [i for i, shape in enumerate(shapes) if not shape.part_of and not shape.dashed]
    before = {i: inked(shapes[i], strokes) for i in whole}
    after = {i: drawn(shapes[i]) for i in whole}
    for i, j in combinations(whole, 2):
        if (was := gap(before[i], before[j])) < 30:
            yield i, j, was, gap(after[i], after[j])
