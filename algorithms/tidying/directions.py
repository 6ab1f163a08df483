"""Makes a chain of lines level, upright, parallel, square and equal where it nearly is.

Once each line has its direction, every such condition is linear in the vertices, so the tidy
chain is the nearest point of a subspace.
"""

import cmath
import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from algorithms.geometry import Points, dot, turn_between, unit

LEVEL = math.radians(7)  # from level or upright
LINE_LEVEL = math.radians(4.5)  # for a line on its own, whose slope may be what it shows
PARALLEL = math.radians(6)  # from parallel or square to another line
EQUAL = 0.06  # of the longer line
MAX_MOVE = 0.15  # of the longest line; conditions that need more than this contradict each other
MAX_LINES = 40
KEPT_ANGLE = 0.7  # of each angle and of each bend, so that a wedge is never made flat


def off_square(direction: complex, reference: complex = 1) -> float:
    """The least turn that makes a direction parallel or square to the reference."""
    return -cmath.phase(unit(direction / reference) ** 4) / 4


def snapped(
    direction: complex, references: Sequence[complex] = (), level: float = LEVEL
) -> complex:
    """The unit direction, true to the page or else to the first reference that it nearly is."""
    direction = unit(direction)
    for reference, slack in ((1 + 0j, level), *((unit(other), PARALLEL) for other in references)):
        if abs(off_square(direction, reference)) < slack:
            return (
                reference
                * (1, 1j, -1, -1j)[round(cmath.phase(direction / reference) / (math.pi / 2))]
            )
    return direction


def squared_up(vertices: Sequence[complex], level: float = LEVEL) -> list[complex]:
    """A closed chain repeats its first vertex, and stays closed."""
    edges = [end - start for start, end in pairwise(vertices)]
    if len(edges) > MAX_LINES:
        return list(vertices)
    if len(edges) == 1:
        way, middle = snapped(edges[0], level=level), sum(vertices) / 2
        return [middle + way * dot(way, vertex - middle) for vertex in vertices]
    closed = len(edges) > 2 and vertices[0] == vertices[-1]
    directions = _directions(edges, closed, level)
    spans = np.diff(np.eye(len(vertices)), axis=0)  # each line as a difference of vertices
    along = spans * np.array(directions)[:, None]
    conditions = [*(along * 1j)]
    if closed:
        conditions += [spans.sum(axis=0) + 0j, spans.sum(axis=0) * 1j]
    equalities = [along[i] - along[j] for i, j in _equal_pairs(edges) if closed]
    drawn = np.array(vertices)
    for rows in (conditions + equalities, conditions):
        tidy = _nearest(drawn, np.array(rows))
        if np.abs(tidy - drawn).max() <= MAX_MOVE * max(map(abs, edges)):
            return _without_rounding(tidy.tolist(), directions, closed)
    return list(vertices)


def _directions(edges: Sequence[complex], closed: bool, level: float) -> list[complex]:
    """Longer lines are drawn truer, so they choose first."""
    chosen: dict[int, complex] = {}
    for place in sorted(range(len(edges)), key=lambda i: -abs(edges[i])):
        edge = edges[place]
        way = snapped(edge, list(chosen.values()), level)
        beside = ((place + step) % len(edges) if closed else place + step for step in (-1, 1))
        if not all(_keeps_angle((edge, edges[i]), (way, chosen[i])) for i in beside if i in chosen):
            way = unit(edge)
        chosen[place] = way
    return [chosen[place] for place in range(len(edges))]


def _keeps_angle(before: tuple[complex, complex], after: tuple[complex, complex]) -> bool:
    old, new = (abs(turn_between(*pair)) for pair in (before, after))
    return new >= KEPT_ANGLE * old and math.pi - new >= KEPT_ANGLE * (math.pi - old)


def _equal_pairs(edges: Sequence[complex]) -> list[tuple[int, int]]:
    order = sorted(range(len(edges)), key=lambda i: -abs(edges[i]))
    pairs, leader = [], order[0]
    for place in order[1:]:
        if abs(edges[place]) > (1 - EQUAL) * abs(edges[leader]):
            pairs.append((leader, place))
        else:
            leader = place
    return pairs


def _nearest(points: Points, conditions: Points) -> Points:
    """The least change to the points that makes each condition's dot product with them zero."""
    matrix, offsets = conditions.view(np.float64), (points - points[0]).view(np.float64)
    change = np.linalg.lstsq(matrix, matrix @ offsets, rcond=1e-9)[0]
    return np.asarray(points - change.view(np.complex128))


def _without_rounding(
    points: list[complex], directions: list[complex], closed: bool
) -> list[complex]:
    """Level is level to the last digit."""
    for _ in range(1 + closed):
        for place, direction in enumerate(directions):
            start, end = points[place : place + 2]
            x, y = (end if direction.real else start).real, (end if direction.imag else start).imag
            points[place + 1] = complex(x, y)
        if closed:
            points[0] = points[-1]
    return points
