"""Ink in training: strokes, with whatever is known of the part that each plays on its page."""

from collections.abc import Iterable, Sequence
from itertools import count
from typing import NamedTuple

import numpy as np

from algorithms.geometry import Points, box_center, box_size
from algorithms.pages.network import OTHER, OUTLINE, ROLES, WRITING

ANY_ROLE = tuple(range(len(ROLES)))
DRAWN = tuple(role for role in ANY_ROLE if role != WRITING)
UNNAMED_DRAWING = (OUTLINE, OTHER)
NOTHING, UNKNOWN = -1, -2

new_group = count().__next__


class Mark(NamedTuple):
    """One stroke. Marks of one `group` form a shape or a block of writing."""

    points: Points
    roles: tuple[int, ...]  # those that would be right
    group: int
    # How sure it is that this group is no part of a larger one. The surer of two groups decides.
    sureness: float = 1.0
    labels: int = UNKNOWN  # of writing: the group that it labels, or NOTHING
    is_dash: bool = False


Scene = list[Mark]  # in drawing order


def together(paths: Iterable[Points], *roles: int, is_dash: bool = False) -> Scene:
    group = new_group()
    return [Mark(path, roles, group, is_dash=is_dash) for path in paths]


def apart(paths: Iterable[Points], *roles: int, sureness: float = 1.0) -> Scene:
    return [Mark(path, roles, new_group(), sureness) for path in paths]


def ink_of(scene: Sequence[Mark]) -> Points:
    return np.concatenate([mark.points for mark in scene])


def extent_of(scene: Sequence[Mark]) -> complex:
    return box_size(ink_of(scene)) + (0.5 + 0.5j)


def placed(scene: Sequence[Mark], center: complex, scale: complex = 1) -> Scene:
    """A copy with groups of its own, scaled and turned about its middle."""
    shift = center - box_center(ink_of(scene)) * scale
    groups = {mark.group: new_group() for mark in scene} | {NOTHING: NOTHING}
    return [
        Mark(points * scale + shift, roles, groups[group], sure, groups.get(labels, UNKNOWN), dash)
        for points, roles, group, sure, labels, dash in scene
    ]


def labelling(writing: Sequence[Mark], group: int) -> Scene:
    return [mark._replace(labels=group) for mark in writing]
