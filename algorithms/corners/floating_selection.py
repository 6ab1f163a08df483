"""Sequential floating backward selection of corners (Wolin's thesis, V.B.2)."""

import math
from bisect import bisect_left, insort
from collections.abc import Callable, Sequence
from itertools import pairwise

Cost = Callable[[int, int], float]
MARGIN = 1e-9  # a gain below this is rounding, and could go round for ever


class FloatingSelection:
    """Drops the cheapest corner until only the ends are left. It knows only a stretch's cost.

    After each removal a dropped corner returns, if that beats the best subset of its size.
    """

    def __init__(self, candidates: Sequence[int], cost: Cost) -> None:
        self._candidates, self._cost, self._kept = candidates, cost, list(candidates)
        self._total = sum(cost(*piece) for piece in pairwise(candidates))
        # What toggling each corner would add to the total. A change affects only its neighbours.
        self._removals: dict[int, float] = {}
        self._returns: dict[int, float] = {}
        self._reprice(candidates[0], candidates[-1])
        self.best = {len(candidates): (self._total, tuple(candidates))}  # by size, ends included
        self.changes: list[tuple[str, int, float]] = []
        while self._removals:
            self._toggle("remove", min(self._removals, key=self._removals.__getitem__))
            self._float()

    def _float(self) -> None:
        while self._returns:
            corner = min(self._returns, key=self._returns.__getitem__)
            if self._total + self._returns[corner] >= self.best[len(self._kept) + 1][0] - MARGIN:
                return
            self._toggle("restore", corner)

    def _toggle(self, action: str, corner: int) -> None:
        kept, place = self._kept, bisect_left(self._kept, corner)
        if action == "remove":
            self._total += self._removals.pop(kept.pop(place))
            self._reprice(kept[place - 1], kept[place])
        else:
            self._total += self._returns.pop(corner)
            insort(kept, corner)
            self._reprice(kept[place - 1], kept[place + 1])
        self.changes.append((action, corner, self._total))
        if self._total < self.best.get(len(kept), (math.inf,))[0]:
            self.best[len(kept)] = self._total, tuple(kept)

    def _reprice(self, first: int, last: int) -> None:
        kept, cost, candidates = self._kept, self._cost, self._candidates
        for corner in candidates[
            bisect_left(candidates, first) : bisect_left(candidates, last) + 1
        ]:
            if kept[0] < corner < kept[-1]:
                place = bisect_left(kept, corner)
                is_kept = kept[place] == corner
                before, after = kept[place - 1], kept[place + is_kept]
                gain = cost(before, after) - cost(before, corner) - cost(corner, after)
                if is_kept:
                    self._removals[corner] = gain
                else:
                    self._returns[corner] = -gain
