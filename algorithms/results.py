"""What recognition returns. The fields are the wire format, name for name."""

from dataclasses import dataclass

from algorithms.shapes import Geometry

PRIMITIVES = ("line", "arc", "circle", "ellipse", "curve", "spiral", "helix", "polyline", "complex")


@dataclass(frozen=True, slots=True)
class Corner:
    """An interior corner. `index` refers to the points as they were sent."""

    index: int
    x: float
    y: float


@dataclass(frozen=True, slots=True)
class Segment:
    """The ink from point `start` to point `end`, both included, and the shape fitted to it."""

    kind: str
    start: int
    end: int
    geometry: Geometry


@dataclass(frozen=True, slots=True)
class Reading:
    """One way to read a stroke. Its segments join end to end."""

    primitive: str
    shape: str | None
    confidence: float
    segments: tuple[Segment, ...]


@dataclass(frozen=True, slots=True)
class StrokeResult:
    """A stroke's corners and best reading, with the other readings from likeliest down."""

    corners: tuple[Corner, ...]
    primitive: str
    shape: str | None
    confidence: float
    segments: tuple[Segment, ...]
    alternatives: tuple[Reading, ...]


@dataclass(frozen=True, slots=True)
class PageShape:
    """Something that tidying would replace, and the strokes that form it."""

    shape: str
    strokes: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class SampleResult:
    id: str | int | None
    strokes: tuple[StrokeResult, ...]
    shapes: tuple[PageShape, ...]
