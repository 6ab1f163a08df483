"""From the network's evidence to ranked readings whose parts agree with each other."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from algorithms.learned import chains, single
from algorithms.learned.evidence import Evidence
from algorithms.learned.single import logistic
from algorithms.results import Reading

# How much the points' evidence counts beside the whole stroke's, which has seen the same ink.
POINT_WEIGHT = 0.5
# Flattens the odds so that confidence matches accuracy on unseen ink.
TEMPERATURE = 1.4
# Complex strokes need far more training examples than their share of what people draw.
COMPLEX_PRIOR = 0.2
WORTH_OFFERING = 0.02
MAX_READINGS = 4
# When nothing else is worth offering, the order of the remote odds means little, so the
# runner-up is the primitive that looks most alike.
NEAREST_KIN = {
    "line": "arc",
    "arc": "curve",
    "circle": "ellipse",
    "ellipse": "circle",
    "curve": "polyline",
    "spiral": "curve",
    "helix": "curve",
    "polyline": "complex",
    "complex": "polyline",
}


@dataclass(frozen=True)
class Interpretation:
    corners: Sequence[int]
    readings: Sequence[Reading]


def interpret(evidence: Evidence) -> Interpretation:
    odds = _primitive_odds(evidence)
    best, *others = sorted(odds, key=odds.__getitem__, reverse=True)
    corners, readings = _read(best, odds[best], evidence, thorough=True)
    for primitive in (other for other in others if odds[other] >= WORTH_OFFERING):
        readings += _read(primitive, odds[primitive], evidence, thorough=True)[1][:1]
    if len(readings) == 1:
        nearest = NEAREST_KIN[best]
        readings += _read(nearest, odds[nearest], evidence, thorough=False)[1][:1]
    first, *rest = readings
    rest.sort(key=lambda reading: -reading.confidence)
    # The primitive is chosen first, so doubt about its shape must not rank it below another.
    first = replace(first, confidence=max(first.confidence, rest[0].confidence))
    return Interpretation(corners, [first, *rest][:MAX_READINGS])


def _primitive_odds(evidence: Evidence) -> dict[str, float]:
    weights = {
        form: math.exp((belief + POINT_WEIGHT * support) / TEMPERATURE)
        for (form, belief), support in zip(evidence.forms.items(), _support(evidence), strict=True)
    }
    weights["complex"] *= COMPLEX_PRIOR
    if single.is_pixel_straight(evidence):
        weights["line"] += 100 * sum(weights.values())
    total = sum(weights.values())
    # A scribble is no reading of its own: it only takes confidence from the others.
    del weights["scribble"]
    leading = max(weights.values())
    odds: dict[str, float] = defaultdict(float)
    for form, weight in weights.items():
        for primitive, share in single.primitives_of(form, evidence, weight > leading / 100):
            odds[primitive] += share * weight / total
    return odds


def _support(evidence: Evidence) -> list[float]:
    """For each form, the log probability that the corners and kinds of ink suit it."""
    cornered = logistic(max((peak.log_odds for peak in evidence.peaks), default=-5.0))
    spans = pairwise([evidence.first, *evidence.corners, evidence.last])
    curved = max(evidence.curvedness(*span) for span in spans)
    suits = {"polyline": cornered * (1 - curved), "complex": cornered * curved, "scribble": 1.0}
    if cornered < 0.9 and chains.has_smooth_join(evidence):
        suits["complex"] = 1.0
    return [math.log(suits.get(form, 1 - cornered) + 0.005) for form in evidence.forms]


def _read(
    primitive: str, odds: float, evidence: Evidence, thorough: bool
) -> tuple[Sequence[int], list[Reading]]:
    """A primitive's corners, and its reading as each shape that is worth offering."""
    if primitive not in ("polyline", "complex"):
        return [], [Reading(primitive, None, odds, single.single_segments(primitive, evidence))]
    build = chains.polyline_chains if primitive == "polyline" else chains.complex_chains
    found = build(evidence, thorough)
    by_shape: dict[str | None, chains.Chain] = {}
    for chain in found:  # best first, so each shape keeps its best chain and its rank
        by_shape.setdefault(chain.shape, chain)
    weights = {shape: math.exp(chain.score - found[0].score) for shape, chain in by_shape.items()}
    total = sum(weights.values())
    return found[0].corners, [
        Reading(primitive, shape, odds * chain.certainty * weights[shape] / total, chain.segments)
        for shape, chain in by_shape.items()
        # A figure can always be left as it was drawn.
        if chain is found[0] or shape is None or weights[shape] / total >= WORTH_OFFERING
    ]
