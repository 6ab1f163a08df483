"""Whether one method's lead over another, on the same strokes, could be chance."""

import math
from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class ChiSquared:
    """A statistic with one degree of freedom."""

    statistic: float

    @property
    def p(self) -> float:
        return math.erfc(math.sqrt(self.statistic / 2))


def thesis_test(observed: Sequence[bool], expected: Sequence[bool]) -> ChiSquared | None:
    """Goodness of fit, with the second method's counts of right and wrong as the expected ones.

    This reproduces both values in the thesis's V.D.3. It is undefined if a count is zero.
    """
    right, wrong = sum(expected), len(expected) - sum(expected)
    if not (right and wrong):
        return None
    return ChiSquared((sum(observed) - right) ** 2 * (1 / right + 1 / wrong))


def mcnemar_test(first: Sequence[bool], second: Sequence[bool]) -> ChiSquared:
    """The paired test, with continuity correction: only strokes that split the two count."""
    disagreements = sum(a != b for a, b in zip(first, second, strict=True))
    lead = max(abs(sum(first) - sum(second)) - 1, 0)
    return ChiSquared(lead**2 / disagreements if disagreements else 0.0)
