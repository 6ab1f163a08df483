"""More hands, devices and kinds of shape than a file holds, for the feature classifiers."""

import cmath
import math
from collections.abc import Iterable, Iterator

import numpy as np
from numpy.random import Generator

from algorithms.geometry import centroid, unit
from algorithms.ink import Stroke
from algorithms.results import PRIMITIVES
from algorithms.signals import Trace
from algorithms.training.feature_table import LabelledStroke
from algorithms.training.synthesis import catalogue, device, plan, smooth
from algorithms.training.synthesis.drawing import Drawing
from algorithms.training.synthesis.plan import CURVED, UNKNOWN, Movement, Plan, log_uniform, shares

PRIMITIVE_OF_FORM = {"bow": "arc", "round": "circle"}
ROUND = ("circle", "ellipse")
PROGRAM_SHARE, UPRIGHT_SHARE = 0.15, 0.35
WARP = 0.7


def short_helix(rng: Generator, sloppiness: float) -> Plan:
    """Two or three loops. Their features are far from a long coil's, and near a curve's."""
    laps = rng.uniform(1.95, 3.2)
    phase = math.tau * laps * shares(int(56 * laps)) + rng.normal(0, 0.6)
    height = log_uniform(rng, 0.6, 2.8) * np.cos(phase)
    across = np.sin(phase) + rng.uniform(0.12, 0.6) * phase + rng.normal(0, 0.2) * height
    return Plan([Movement.of(across + 1j * height, CURVED)], "helix")


def line_and_arc(rng: Generator, sloppiness: float) -> Plan:
    """The paper's complex shape, a line and an arc at a corner, at times with a second line."""
    sweep = rng.uniform(2.0, 4.4)
    lines = [plan.line(0, log_uniform(rng, 0.8, 3)) for _ in range(2)]
    parts = [lines[0], plan.arc(sweep, sweep), lines[1]][: rng.integers(2, 4)]
    turn = plan.either_sign(rng) * rng.uniform(1.1, 2.3)
    return Plan(plan.chained(parts, [turn] * (len(parts) - 1)), "complex")


# Every class needs enough strokes to fill its own covariance, however seldom people draw it.
PLANNERS: dict[catalogue.Planner, float] = catalogue.PLANNERS | {
    smooth.line: 5,
    smooth.bow: 7,
    smooth.round_: 12,
    smooth.spiral: 5,
    smooth.helix: 7,
    short_helix: 5,
    line_and_arc: 5,
}


def varied(strokes: Iterable[LabelledStroke], count: int, seed: int) -> Iterator[LabelledStroke]:
    """Each stroke and a copy from another device, then `count` synthetic strokes."""
    rng = np.random.default_rng(seed)
    for labelled in strokes:
        yield labelled
        if (trace := Trace.of(labelled.stroke)).diagonal > 0:
            yield _copy(rng, trace, labelled.primitive)
    planners, weights = list(PLANNERS), np.array(list(PLANNERS.values()))
    while count:
        if made := _synthetic(rng, planners[rng.choice(len(planners), p=weights / weights.sum())]):
            count -= 1
            yield made


def _copy(rng: Generator, trace: Trace, primitive: str) -> LabelledStroke:
    kinds = np.full(len(trace), UNKNOWN, dtype=np.int8)
    drawing = Drawing(trace.points, trace.times, kinds, None, None, None).warped(rng, WARP)
    return _recorded(rng, drawing, primitive)


def _synthetic(rng: Generator, planner: catalogue.Planner) -> LabelledStroke | None:
    by_program = rng.random() < PROGRAM_SHARE
    drawing = catalogue.synthesise(rng, planner, 0.0 if by_program else rng.uniform(0.1, 1))
    jitter = log_uniform(rng, 0.15, 1.2) if rng.random() < (0.6 if by_program else 0.1) else 0.0
    primitive = PRIMITIVE_OF_FORM.get(drawing.form or "", drawing.form or "")
    return _recorded(rng, drawing, primitive, jitter) if primitive in PRIMITIVES else None


def _recorded(
    rng: Generator, drawing: Drawing, primitive: str, jitter: float = 0.0
) -> LabelledStroke:
    # Warping may turn a circle into an ellipse, so the ink's own shape decides.
    also = ROUND if primitive in ROUND else ()
    stroke, _ = device.record(rng, drawing, jitter)
    if rng.random() < UPRIGHT_SHARE:
        stroke = _upright(stroke, quarters=int(rng.integers(4)))
    return LabelledStroke(stroke, primitive, also)


def _upright(stroke: Stroke, quarters: int) -> Stroke:
    """Turned to lie along an axis, as much real ink does. Rubine's features can tell."""
    points = stroke.points
    points = points - centroid(points)
    points = points * 1j**quarters / unit(cmath.sqrt(complex(points @ points)))
    return Stroke(points.real, points.imag, stroke.t)
