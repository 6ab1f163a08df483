"""The order in which the shapes that passed their tests are offered."""

from collections.abc import Iterator

from algorithms.primitives.paleosketch.coils import is_helix, is_spiral
from algorithms.primitives.paleosketch.composite import RANKS, is_complex
from algorithms.primitives.paleosketch.measures import Measures
from algorithms.primitives.paleosketch.outline import is_overtraced
from algorithms.primitives.paleosketch.rounded import is_arc, is_circle, is_curve, is_ellipse
from algorithms.primitives.paleosketch.straight import is_line, is_polyline

FEW_PIECES = 4
SHARP_DCR, CORNERED_DCR = 8.0, 5.0
STRAIGHT_SIDES, RULED_SIDES = 0.02, 0.008  # errors, as shares of the length


def interpretations(stroke: Measures) -> list[str]:
    """The primitives that the stroke passes for, best first. A scribble may pass for none."""
    ranked = list(dict.fromkeys(_simple_shapes(stroke)))
    if not ranked and stroke.complex.part_count == 1:
        return [stroke.complex.parts[0].kind]  # it only failed at its very ends
    if (not ranked or ranked[0] in ("curve", "polyline")) and is_complex(stroke.complex):
        ranked.insert(_place_of_complex(stroke, ranked), "complex")
    return ranked


def _simple_shapes(stroke: Measures) -> Iterator[str]:
    """A shape may come up twice, and then its first place counts."""
    polyline = ["polyline"] if is_polyline(stroke.polyline) else []
    if is_line(stroke.line):
        yield from polyline if stroke.polyline.error < stroke.line.error / 2 else []
        yield "line"
    arc = ["arc"] if is_arc(stroke.arc) else []
    loops = _loops(stroke)
    spiral = ["spiral"] if is_spiral(stroke.spiral) else []
    helix = ["helix"] if is_helix(stroke.helix) else []
    curve = ["curve"] if is_curve(stroke.curve) else []

    to_beat = stroke.polyline.error
    if arc and stroke.arc.error < to_beat:
        yield from arc
    if loops and not is_overtraced(stroke.outline) and stroke.ellipse.error < to_beat:
        yield from loops
    if polyline and _is_plain_polyline(stroke):
        yield from polyline
    yield from (*arc, *spiral, *helix)
    if stroke.outline.dcr > SHARP_DCR:
        yield from polyline  # a loop with a corner, like a D, is no ellipse
    yield from (*loops, *curve, *polyline)


def _loops(stroke: Measures) -> list[str]:
    if not is_ellipse(stroke.ellipse):
        return []
    return ["circle", "ellipse"] if is_circle(stroke.circle) else ["ellipse"]


def _is_plain_polyline(stroke: Measures) -> bool:
    """Sharp corners between a few sides, or any corners between sides that are truly straight."""
    polyline, dcr = stroke.polyline, stroke.outline.dcr
    if polyline.pieces <= FEW_PIECES and dcr > SHARP_DCR:
        return True
    return dcr > CORNERED_DCR and polyline.side_error < STRAIGHT_SIDES


def _place_of_complex(stroke: Measures, ranked: list[str]) -> int:
    """Just ahead of the first interpretation that is no simpler."""
    if stroke.polyline.side_error < RULED_SIDES:
        return len(ranked)  # obtuse corners pass for an arc, however straight the sides
    # A rounded corner passes for an arc, so a polyline with straight sides wins the tie.
    straight = stroke.polyline.side_error < STRAIGHT_SIDES
    ranks = {"curve": RANKS["curve"], "polyline": stroke.polyline.pieces - straight}
    for place, primitive in enumerate(ranked):
        if stroke.complex.rank <= ranks.get(primitive, 0):
            return place
    return len(ranked)
