import numpy as np
import pytest

from algorithms.geometry import evenly_spaced
from algorithms.primitives.paleosketch import Measures, read
from algorithms.signals import Trace
from tests.algorithms.strokes import AWKWARD, FIGURES, SHARES, arc, draw, regular


def readings_of(path, **drawing):
    return read(Trace.of(draw(path, **drawing)))


def measures_of(name):
    return Measures(Trace.of(draw(FIGURES[name].path)))


@pytest.mark.parametrize("name", FIGURES)
@pytest.mark.parametrize("scale", [0.3, 1, 5])
def test_reads_each_figure_at_any_size_and_angle_and_either_way_round(name, scale):
    for seed in range(6):
        path = FIGURES[name].path[:: (-1) ** seed] * scale * np.exp(1j * seed)
        best = readings_of(path, step=4 * scale, noise=0.3 * scale, seed=seed)[0]
        assert (best.primitive, best.confidence) == (FIGURES[name].primitive, 0.9)


@pytest.mark.parametrize("name", FIGURES)
def test_tidied_geometry_lies_on_the_figure_and_covers_it(name):
    segments = readings_of(FIGURES[name].path, noise=0.3)[0].segments
    tidy = np.concatenate([segment.geometry.at(SHARES) for segment in segments])
    gaps = np.abs(tidy[:, None] - evenly_spaced(FIGURES[name].path, 1000))
    assert max(gaps.min(axis=0).max(), gaps.min(axis=1).max()) < 5


@pytest.mark.parametrize(
    ("name", "kinds"), [("dee", ["line", "arc"]), ("arch", ["line", "arc", "line"])]
)
def test_a_complex_stroke_is_a_chain_of_its_parts(name, kinds):
    best, second = readings_of(FIGURES[name].path)[:2]
    assert [segment.kind for segment in best.segments] == kinds
    assert second.primitive == "polyline"


def test_a_circle_may_also_be_an_ellipse():
    ranked = [reading.primitive for reading in readings_of(FIGURES["circle"].path)]
    assert ranked[:2] == ["circle", "ellipse"]


@pytest.mark.parametrize("sides", [4, 5, 6, 7, 8])
def test_a_regular_polygon_is_no_circle(sides):
    best = readings_of(regular(sides).path, noise=0.3)[0]
    assert (best.primitive, len(best.segments)) == ("polyline", sides)


def test_a_slight_but_sharp_bend_makes_two_lines():
    best = readings_of(np.array([-120, 0, 120 * np.exp(0.55j)]))[0]
    assert [segment.kind for segment in best.segments] == ["line", "line"]


def test_a_hook_does_not_bend_a_line():
    (segment,) = readings_of(np.array([10 + 12j, 0, 200]), step=1)[0].segments
    assert segment.geometry.start == pytest.approx((0, 0), abs=8)
    assert segment.geometry.end == pytest.approx((200, 0), abs=0.5)


@pytest.mark.parametrize(("drift", "turns"), [(300, 2), (150, 6), (600, 12)])
def test_loose_and_tight_coils_are_helixes(drift, turns):
    assert readings_of(arc(drift * SHARES, 45, 0.25, turns))[0].primitive == "helix"


@pytest.mark.parametrize("name", ["20,000 points of wandering", "20,000 points at random"])
def test_a_scribble_is_only_a_guess(name):
    assert read(Trace.of(AWKWARD[name]))[0].confidence < 0.5


def test_measures_match_the_geometry():
    circle, ellipse, rectangle = map(measures_of, ("circle", "ellipse", "rectangle"))
    assert circle.circle.radius == pytest.approx(80, rel=0.01)
    assert circle.circle.area_error < 0.01
    assert circle.outline.direction_slope == pytest.approx(1 / 80, rel=0.02)
    assert circle.outline.mean_curvature == pytest.approx(1 / 80, rel=0.02)
    assert circle.outline.ndde > 0.95
    assert circle.outline.dcr < 1.5 < 9 < rectangle.outline.dcr
    assert ellipse.circle.axis_ratio == pytest.approx(105 / 55, rel=0.02)
    assert (rectangle.polyline.corner_count, rectangle.polyline.line_share) == (3, 1)
    assert measures_of("dee").complex.rank == 3
    assert measures_of("spiral").spiral.radii_monotone
