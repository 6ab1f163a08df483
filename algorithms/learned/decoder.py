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
# The runner-up is always offered; further readings only if this likely.
WORTH_OFFERING = 0.02
MAX_READINGS = 4


@dataclass(frozen=True)
class Interpretation:
    corners: Sequence[int]
    readings: Sequence[Reading]


def interpret(evidence: Evidence) -> Interpretation:
    (best, odds), *others = _ranked_primitives(evidence)
    corners, readings = _read(best, odds, evidence, thorough=True)
    for primitive, odds in others:
        if len(readings) > 1 and odds < WORTH_OFFERING:
            break
        readings += _read(primitive, odds, evidence, thorough=odds >= WORTH_OFFERING)[1][:1]
    first, *rest = readings
    rest.sort(key=lambda reading: -reading.confidence)
    # The primitive is chosen first, so doubt about its shape must not rank it below another.
    first = replace(first, confidence=max(first.confidence, rest[0].confidence))
    return Interpretation(corners, [first, *rest][:MAX_READINGS])


def _ranked_primitives(evidence: Evidence) -> list[tuple[str, float]]:
    weights = {
        form: math.exp((belief + POINT_WEIGHT * support) / TEMPERATURE)
        for (form, belief), support in zip(evidence.forms.items(), _support(evidence), strict=True)
    }
    total = sum(weights.values())
    # A scribble is no reading of its own: it only takes confidence from the others.
    del weights["scribble"]
    leading = max(weights.values())
    odds: dict[str, float] = defaultdict(float)
    for form, weight in weights.items():
        for primitive, share in single.primitives_of(form, evidence, weight > leading / 100):
            odds[primitive] += share * weight / total
    return sorted(odds.items(), key=lambda entry: -entry[1])


def _support(evidence: Evidence) -> list[float]:
    """For each form, the log probability that the corners and kinds of ink suit it."""
    cornered = logistic(max((peak.log_odds for peak in evidence.peaks), default=-5.0))
    spans = pairwise([evidence.first, *evidence.corners, evidence.last])
    curved = max(evidence.curvedness(*span) for span in spans)
    joined = 1.0 if cornered < 0.9 and chains.has_smooth_join(evidence) else cornered
    suits = {"polyline": cornered * (1 - curved), "complex": joined * curved, "scribble": 1.0}
    if joined > cornered:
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
    by_shape = {chain.shape: chain for chain in reversed(found)}  # the best of each
    weights = {shape: math.exp(chain.score - found[0].score) for shape, chain in by_shape.items()}
    readings = [
        Reading(primitive, shape, odds * share * chain.certainty, chain.segments)
        for shape, chain in sorted(by_shape.items(), key=lambda entry: entry[1] is not found[0])
        if (share := weights[shape] / sum(weights.values())) >= WORTH_OFFERING
    ]
    return found[0].corners, readings
