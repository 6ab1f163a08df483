"""Names for what a polyline forms."""

from collections.abc import Sequence

from algorithms.results import Segment


def name_polyline(segments: Sequence[Segment]) -> str | None:
    return None
