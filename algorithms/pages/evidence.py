"""All that is known of a page's strokes before any shape is fitted."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from algorithms.geometry import Floats, Points
from algorithms.pages.model import Beliefs, PageModel
from algorithms.pages.network import WRITING
from algorithms.pages.sheet import Sheet
from algorithms.results import StrokeResult

Group = tuple[int, ...]  # strokes, as rising indices

# A role that is this probable is taken seriously. So ink that may well be writing is left alone.
LIKELY = 0.2


@dataclass(frozen=True)
class Evidence:
    sheet: Sheet
    beliefs: Beliefs
    model: PageModel
    result_of: Callable[[int], StrokeResult]

    def paths(self, strokes: Sequence[int]) -> list[Points]:
        return [self.sheet.paths[stroke] for stroke in strokes]

    def roles(self, group: Group) -> Floats:
        """The probability of each role, in which a larger stroke has the larger say."""
        sizes = self.sheet.sizes.take(group)
        return np.asarray(sizes @ self.beliefs.roles.take(group, axis=0) / sizes.sum())

    def is_writing(self, group: Group) -> bool:
        return bool(self.roles(group)[WRITING] > LIKELY)

    def gaps(self, group: Group) -> Floats:
        """Roughly, from each of these strokes to each."""
        probes = self.sheet.points.take(group, axis=0)[:, ::3].T
        return np.asarray(
            np.min([np.abs(row[:, None] - probes[:, None]).min(axis=0) for row in probes], axis=0)
        )

    def clusters(self, group: Group, reach: float) -> list[Group]:
        """The strokes, parted wherever the gap between them is wider than `reach`."""
        is_near, left, found = self.gaps(group) <= reach, set(range(len(group))), []
        while left:
            members = [left.pop()]
            for member in members:
                near = left.intersection(np.flatnonzero(is_near[member]).tolist())
                left -= near
                members += near
            found.append(tuple(group[member] for member in sorted(members)))
        return sorted(found)
