"""Readings of a stroke as one smooth primitive. Fits settle what the network leaves open."""

import math
from collections.abc import Iterator
from typing import Any

from algorithms.fitting import CIRCLE_RATIO, fit_line
from algorithms.geometry import TINY, box_size
from algorithms.learned.evidence import Evidence
from algorithms.readings import WHOLE_FITS, chain_segments, whole_segment
from algorithms.results import Segment
from algorithms.signals import Trace

CIRCLE_DOUBT = 0.02
# A bow further than this share of its size from a circle is a curve.
ARC_ERROR, ARC_DOUBT = 0.03, 0.004
LONGEST_HOOK = 30.0  # pixels, on a curve
TINY_MARK, PIXEL_ERROR = 25.0, 0.35  # pixels


def primitives_of(form: str, evidence: Evidence, likely: bool) -> Iterator[tuple[str, float]]:
    """The primitives that a form may be, each with its share of the form's probability."""
    points = evidence.path.points[evidence.first : evidence.last + 1]
    if not likely:  # not worth a fit
        yield {"round": "ellipse", "bow": "arc"}.get(form, form), 1.0
    elif form == "round":
        ellipse = evidence.path.once(_fit, "ellipse", evidence.first, evidence.last).shape
        share = logistic(
            (ellipse.radius_y / (ellipse.radius_x + TINY) - CIRCLE_RATIO) / CIRCLE_DOUBT
        )
        yield from (("circle", share), ("ellipse", 1 - share))
    elif form == "bow":
        error = evidence.path.once(_fit, "arc", evidence.first, evidence.last).error
        share = logistic((ARC_ERROR - error / abs(box_size(points))) / ARC_DOUBT)
        yield from (("arc", share), ("curve", 1 - share))
    else:
        yield form, 1.0


def single_segments(primitive: str, evidence: Evidence) -> tuple[Segment, ...]:
    path, first, last = evidence.path, evidence.first, evidence.last
    if primitive == "curve":
        # A wave's first swing looks much like a hook, and a curve has no trouble following it.
        first = first if path.distances[first] <= LONGEST_HOOK else 0
        last = last if path.length - path.distances[last] <= LONGEST_HOOK else len(path) - 1
        return chain_segments(path, [first, last], ["curve"])
    return (whole_segment(path, path.once(_fit, primitive, first, last).shape),)


def is_pixel_straight(evidence: Evidence) -> bool:
    """Whether a tiny mark is as straight as a grid of pixels can show."""
    path = evidence.path
    return path.length < TINY_MARK and fit_line(path.points).error < PIXEL_ERROR


def logistic(log_odds: float) -> float:
    return 0.5 + 0.5 * math.tanh(log_odds / 2)


def _fit(path: Trace, primitive: str, first: int, last: int) -> Any:
    return WHOLE_FITS[primitive](path.points[first : last + 1])
