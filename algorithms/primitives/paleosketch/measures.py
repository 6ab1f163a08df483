"""Every test's measurements of one stroke. Nothing is computed until it is asked for."""

from algorithms.primitives.paleosketch.coils import HelixMeasures, SpiralMeasures
from algorithms.primitives.paleosketch.composite import ComplexMeasures
from algorithms.primitives.paleosketch.outline import Outline
from algorithms.primitives.paleosketch.rounded import (
    ArcMeasures,
    CircleMeasures,
    CurveMeasures,
    EllipseMeasures,
)
from algorithms.primitives.paleosketch.straight import LineMeasures, PolylineMeasures
from algorithms.signals import Trace


class Measures:
    """Take it as `trace.once(Measures)` to share the work with other methods."""

    def __init__(self, trace: Trace) -> None:
        self.outline = outline = Outline.of(trace)
        self.line = LineMeasures(outline)
        self.polyline = PolylineMeasures(outline)
        self.arc = ArcMeasures(outline)
        self.ellipse = EllipseMeasures(outline)
        self.circle = CircleMeasures(self.ellipse)
        self.curve = CurveMeasures(outline)
        self.spiral = SpiralMeasures(outline)
        self.helix = HelixMeasures(outline)
        self.complex = ComplexMeasures(outline)
