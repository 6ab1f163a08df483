"""When a reading is only a guess. Every test and classifier assumes that the ink is a shape."""

import math

from algorithms.primitives.paleosketch.measures import Measures
from algorithms.primitives.paleosketch.outline import Outline

GUESSING = 0.4  # the most confidence that a scribble gets
# All found by trial. Errors are shares of the diagonal.
LOOSEST_FIT = 0.07
MOST_PIECES = 24
MOST_TANGLE = 16.0  # a five-pointed star has about 10
TRUE_SIDES = 0.02  # a polyline that fits this well was meant, however tangled


def is_scribble(stroke: Measures, primitive: str) -> bool:
    """Whether a loop or coil of this kind misses the ink, or a chain is too busy to be meant."""
    if primitive in ("circle", "ellipse"):
        return stroke.ellipse.error > LOOSEST_FIT
    if primitive in ("spiral", "helix"):
        return (stroke.spiral if primitive == "spiral" else stroke.helix).error > LOOSEST_FIT
    if stroke.polyline.pieces > MOST_PIECES:
        return True
    if primitive == "polyline" and stroke.polyline.error <= TRUE_SIDES:
        return False
    # Curves and chains can follow any ink, so their fit says nothing.
    return _tangle(stroke.outline) > MOST_TANGLE


def _tangle(outline: Outline) -> float:
    """The length in diagonals, times the revolutions turned either way."""
    revolutions = outline.mean_curvature * outline.length / math.tau
    return revolutions * outline.length / outline.diagonal
