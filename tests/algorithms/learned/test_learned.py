"""The default recogniser's promises, on synthetic ink."""

import math
from itertools import pairwise

import numpy as np
import pytest

from algorithms import recognize
from algorithms.readings import vertices_of
from algorithms.training.synthesis import catalogue, device, smooth
from tests.algorithms.strokes import AWKWARD, FIGURES, arc, draw, regular, stroke_of

SIDES = {"triangle": 3, "pentagon": 5, "hexagon": 6} | dict.fromkeys(
    ("square", "rectangle", "diamond", "quadrilateral"), 4
)
RINGS = {
    "triangle": [0, 220, 90 + 170j],
    "square": [0, 160, 160 + 160j, 160j],
    "rectangle": [0, 260, 260 + 130j, 130j],
    "diamond": [-130, -80j, 130, 80j],
    "quadrilateral": [0, 260, 190 + 120j, 70 + 120j],
    "pentagon": regular(5).path[:-1],
    "hexagon": regular(6).path[:-1],
    "polygon": regular(8).path[:-1] * 1.5,
    "star": regular(5, skip=2).path[:-1],
}


def read(path, **pen):
    return recognize(draw(np.asarray(path, dtype=complex), noise=0.4, **pen))


def kinds(result):
    return [segment.kind for segment in result.segments]


def round_the(ring, start, sides):
    """The way round a ring from `start` for so many sides, both in fractions of a side."""
    places = [start, *range(math.floor(start) + 1, math.ceil(start + sides)), start + sides]
    return np.interp(places, range(3 * len(ring)), np.tile(np.asarray(ring, dtype=complex), 3))


def any_strokes(count, seed):
    rng = np.random.default_rng(seed)
    for _ in range(count):
        drawing = catalogue.synthesise(rng, catalogue.any_planner(rng), rng.uniform(0.1, 1))
        yield device.record(rng, drawing)[0]


def assert_parts_agree(result):
    for reading in (result, *result.alternatives):
        found = kinds(reading)
        if reading.primitive == "polyline":
            assert set(found) == {"line"}
            assert len(found) > 1
        elif reading.primitive == "complex":
            assert set(found) - {"line"}
            assert len(found) > 1
        else:
            assert set(found) == {reading.primitive}
            assert reading.shape is None
        assert len(found) == SIDES.get(reading.shape, len(found))
        for before, after in pairwise(reading.segments):
            assert before.end == after.start
            assert vertices_of([before])[1] == pytest.approx(vertices_of([after])[0], abs=0.01)
        assert all(segment.start < segment.end for segment in reading.segments)
    joints = {index for segment in result.segments for index in (segment.start, segment.end)}
    first, *_, last = vertices_of(result.segments)
    # The pen may pass the vertex where a figure closes in the middle of an end segment.
    assert len({corner.index for corner in result.corners} - joints) <= (first == last)
    if result.primitive not in ("polyline", "complex"):
        assert result.corners == ()
    confidences = [reading.confidence for reading in (result, *result.alternatives)]
    assert confidences == sorted(confidences, reverse=True)
    assert 0 <= sum(confidences) <= 1 + 1e-9


def test_every_part_of_a_result_agrees_with_the_others():
    for stroke in any_strokes(1500, seed=1):
        result = recognize(stroke)
        assert result.alternatives
        assert_parts_agree(result)


def test_they_agree_on_a_few_random_points_too():
    rng = np.random.default_rng(2)
    for count in rng.integers(3, 14, 400):
        assert_parts_agree(recognize(stroke_of(rng.uniform(0, 300, 2 * count).view(complex))))


@pytest.mark.parametrize("name", FIGURES)
def test_simple_figures(name):
    figure, result = FIGURES[name], read(FIGURES[name].path)
    assert result.primitive == figure.primitive
    found = [complex(corner.x, corner.y) for corner in result.corners]
    assert found == pytest.approx(list(figure.corners), abs=6)


@pytest.mark.parametrize("shape", RINGS)
@pytest.mark.parametrize(
    ("start", "extra"),
    [(0, 0), (0.5, 0), (0, 0.4), (0.4, 0.3), (0, -0.2)],
    ids=["plain", "mid-side", "overshoot", "mid-side overshoot", "short"],
)
def test_closed_shapes_however_they_start_and_end(shape, start, extra):
    result = read(round_the(RINGS[shape], start, len(RINGS[shape]) + extra))
    assert result.shape == shape
    assert len(result.segments) == len(RINGS[shape])
    first, *_, last = vertices_of(result.segments)
    assert first == last


@pytest.mark.parametrize("shape", ["triangle", "square", "rectangle", "diamond", "pentagon"])
def test_a_shape_traced_twice_has_its_sides_once(shape):
    result = read(round_the(RINGS[shape], 0, 2 * len(RINGS[shape])))
    assert (result.shape, len(result.segments)) == (shape, len(RINGS[shape]))


@pytest.mark.parametrize("degrees", [0, 20, 45, 70])
@pytest.mark.parametrize("height", [40, 200])
def test_thin_and_rotated_rectangles(degrees, height):
    ring = np.array([0, 400, 400 + height * 1j, height * 1j, 0])
    assert read(ring * np.exp(1j * math.radians(degrees))).shape == "rectangle"


def test_a_square_on_its_corner_is_a_diamond():
    assert read([-100, -100j, 100, 100j, -100]).shape == "diamond"


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("head", [[240 - 40j, 300, 240 + 40j], [240 - 35j, 240 + 35j, 300]])
def test_arrows_from_either_end(head, order):
    assert read([0, 300, *head][::order]).shape == "arrow"


@pytest.mark.parametrize("leg", [120, 240])
def test_a_u_is_two_lines_and_an_arc_with_no_corner(leg):
    result = read(np.r_[-60 - leg * 1j, arc(0, 60, 0.5, -0.5), 60 - leg * 1j])
    assert (result.primitive, kinds(result)) == ("complex", ["line", "arc", "line"])
    assert result.corners == ()


def test_a_rounded_box_has_four_arcs_and_no_corner():
    centers = [220, 220 + 100j, 100j, 0]
    bends = [arc(center, 40, (i - 1) / 4, 0.25) for i, center in enumerate(centers)]
    result = read(np.concatenate([[110 - 40j], *bends, [110 - 40j]]))
    assert kinds(result) == ["line", "arc"] * 4 + ["line"]
    assert result.corners == ()


def test_hooks_are_left_out_of_the_fit():
    result = read([8 + 12j, 0, 300, 292 - 13j])
    assert (result.primitive, result.corners) == ("line", ())
    assert vertices_of(result.segments) == pytest.approx([0, 300], abs=8)


def test_scribbles_get_low_confidence():
    rng = np.random.default_rng(3)
    drawings = [catalogue.synthesise(rng, smooth.scribble, 0.6) for _ in range(60)]
    confidences = [recognize(device.record(rng, drawing)[0]).confidence for drawing in drawings]
    assert np.mean(np.array(confidences) < 0.5) > 0.9
    assert recognize(AWKWARD["20,000 points of wandering"]).confidence < 0.5


@pytest.mark.parametrize(("step", "height"), [(20, 60), (20, 20), (50, 30), (12, 200)])
def test_a_zigzag_keeps_all_40_corners(step, height):
    result = read([step * i + 1j * height * (i % 2) for i in range(42)], step=2)
    assert (result.primitive, len(result.corners)) == ("polyline", 40)


def test_5000_noisy_points_lose_no_detail():
    vertices = np.array([0, 300, 300 + 60j, 360 + 60j, 360 + 300j, 100 + 420j, 40 + 200j])
    result = read(vertices, step=0.234, whole_pixels=True)
    found = [complex(corner.x, corner.y) for corner in result.corners]
    assert found == pytest.approx(vertices[1:-1].tolist(), abs=6)


def test_a_long_wave_is_followed_closely():
    along = np.linspace(0, 1200, 1500)
    path = along + 45j * np.sin(along / 24)
    result = read(path)
    assert result.primitive == "curve"
    drawn = np.concatenate([part.geometry.at(np.linspace(0, 1, 400)) for part in result.segments])
    assert np.abs(path[::10, None] - drawn).min(axis=1).max() < 8


@pytest.mark.parametrize("length", [8, 13, 20, 30, 50])
def test_the_stairs_of_a_short_whole_pixel_line_are_no_corners(length):
    lines = [np.arange(length + 1) * np.exp(1j * angle) for angle in np.linspace(0, 3, 30)]
    assert {recognize(stroke_of(line.round())).primitive for line in lines} == {"line"}


@pytest.mark.parametrize(("shaft", "head"), [(400, 20), (600, 30), (900, 40)])
def test_a_small_head_on_a_long_arrow_is_no_hook(shaft, head):
    barb = head * np.exp(0.55j)
    assert read([0, shaft, shaft - barb, shaft, shaft - barb.conjugate()]).shape == "arrow"


def test_a_bar_twenty_times_as_long_as_it_is_high_is_a_rectangle():
    assert read([0, 500, 500 + 25j, 25j, 0]).shape == "rectangle"


@pytest.mark.parametrize("order", [1, -1])
def test_a_box_whose_first_side_is_drawn_down_and_back_up(order):
    result = read([0, 140j, 4, 220, 220 + 140j, 12 + 140j][::order])
    assert (result.shape, len(result.segments)) == ("rectangle", 4)
