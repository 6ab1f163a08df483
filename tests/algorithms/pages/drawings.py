"""Synthesised pages, as lists of strokes."""

import numpy as np

from algorithms import Sample, recognize_sample
from tests.algorithms.strokes import arc, draw


def pen(*vertices, seed=0):
    return draw(np.array(vertices, dtype=complex), step=2.0, noise=0.25, seed=seed)


def sides(*ring):
    """A stroke for each side."""
    return [pen(start, end) for start, end in zip(ring, [*ring[1:], ring[0]], strict=True)]


def box(at, width=200, height=120):
    return sides(at, at + width, at + width + 1j * height, at + 1j * height)


def ring(center, radius):
    return pen(*arc(center, radius, 0, 1.03))


def word(at, height=24):
    """TOOL, whose letters are all good lines and circles."""
    paths = [
        [0, 0.7],
        [0.35, 0.35 + 1j],
        arc(1.3 + 0.5j, 0.45, 0.75, -1),
        arc(2.4 + 0.5j, 0.45, 0.75, -1),
        [3.1, 3.1 + 1j, 3.7 + 1j],
    ]
    return [pen(*(at + height * np.array(path))) for path in paths]


def flowchart(at=0):
    """Strokes 0-3 and 11-14 are boxes, 9-10 an arrow between them, and the rest words."""
    arrow = [
        pen(at + 202 + 60j, at + 348 + 62j),
        pen(at + 328 + 48j, at + 348 + 62j, at + 328 + 75j),
    ]
    return [*box(at), *word(at + 55 + 48j), *arrow, *box(at + 350), *word(at + 405 + 48j)]


def read(strokes, library=None):
    return recognize_sample(Sample(tuple(strokes)), library=library).shapes


def summary(strokes, library=None):
    return [(s.shape, s.strokes) for s in read(strokes, library) if s.part_of is None]
