"""A published method together with its constants."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from algorithms.corners.explanation import Explanation
from algorithms.corners.tunable import overridden
from algorithms.signals import Trace


@dataclass(frozen=True)
class Finder:
    """Call it on a trace for the raw indices of the interior corners."""

    find_with: Callable[[Trace, Any], list[int]]
    explain_with: Callable[[Trace, Any], Explanation]
    settings: Any  # the method's own `Settings`

    @classmethod
    def of(cls, module: Any) -> "Finder":
        return cls(module.find_corners, module.explain, module.DEFAULTS)

    def __call__(self, trace: Trace) -> list[int]:
        return self.find_with(trace, self.settings)

    def explain(self, trace: Trace) -> Explanation:
        return self.explain_with(trace, self.settings)

    def with_overrides(self, text: str) -> "Finder":
        """The same method, changed by a text such as `window=4,line_ratio=0.9`."""
        return replace(self, settings=overridden(self.settings, text))
