"""Pairs what is labelled on a page with what was found there, by the ink that each holds."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from algorithms.geometry import box_size
from algorithms.ink import Stroke
from algorithms.page_labels import Span

TAP = 8.0  # pixels; a smaller mark may be inside a shape or outside it


class Entry(Protocol):
    @property
    def strokes(self) -> Sequence[int]: ...


class Matcher:
    """`marks` are the strokes that are larger than taps. No others count."""

    def __init__(self, strokes: Sequence[Stroke]) -> None:
        paths = dict(enumerate(stroke.points for stroke in strokes))
        self.marks = frozenset(i for i, path in paths.items() if abs(box_size(path)) >= TAP)
        self._steps = {i: np.abs(np.diff(paths[i])) for i in self.marks}

    def has_ink(self, entry: Entry) -> bool:
        return not self.marks.isdisjoint(entry.strokes)

    def pairs(
        self,
        labelled: Sequence[Entry],
        found: Sequence[Entry],
        may_pair: Callable[[int, int], bool] = lambda label, answer: True,
    ) -> dict[int, int]:
        """From an index in `labelled` to one in `found`, one to one."""
        holders: dict[int, set[int]] = defaultdict(set)
        for answer, entry in enumerate(found):
            for stroke in self.marks.intersection(entry.strokes):
                holders[stroke].add(answer)
        pairs: dict[int, int] = {}
        taken: set[int] = set()
        for label, entry in enumerate(labelled):
            near = {answer for stroke in entry.strokes for answer in holders[stroke]}
            for answer in sorted(near - taken):
                if may_pair(label, answer) and self._same_ink(entry, found[answer]):
                    pairs[label] = answer
                    taken.add(answer)
                    break
        return pairs

    def _same_ink(self, one: Entry, other: Entry) -> bool:
        """Of each stroke, more is held by both than by just one, or that is less than a tap."""
        for stroke in self.marks.intersection([*one.strokes, *other.strokes]):
            first, second = self._held(one, stroke), self._held(other, stroke)
            disputed = self._steps[stroke][first != second].sum()
            if disputed >= TAP and disputed >= self._steps[stroke][first & second].sum():
                return False
        return True

    def _held(self, entry: Entry, stroke: int) -> NDArray[np.bool_]:
        """Whether the entry holds each step of the stroke, from one point to the next."""
        held = np.zeros(len(self._steps[stroke]), dtype=np.bool_)
        if stroke in entry.strokes:
            spans: Sequence[Span] = getattr(entry, "spans", None) or ()  # a TextBlock has none
            own = [(first, last) for index, first, last in spans if index == stroke]
            for first, last in own or [(0, len(held))]:
                held[first:last] = True
        return held
