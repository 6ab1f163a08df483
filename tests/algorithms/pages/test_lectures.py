import numpy as np
import pytest

from algorithms import Sample, tidy_sample
from algorithms.figures.paths import vertices
from tests.algorithms.pages.drawings import word
from tests.algorithms.pages.lectures import FIGURES, Lecturer
from tests.algorithms.pages.promises import drawn, extent, is_faithful, relations
from tests.algorithms.strokes import arc

approx = pytest.approx


def tidied(strokes):
    return [shape for shape in tidy_sample(Sample(tuple(strokes))).shapes if not shape.part_of]


def figure(name, seed=0):
    return tidied(FIGURES[name](Lecturer(seed))[0])


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("name", FIGURES)
def test_a_lecture_figure_is_read_and_says_the_same_once_tidied(name, seed):
    strokes, names = FIGURES[name](Lecturer(seed, shakiness=0.6 + 0.5 * seed))
    shapes = tidied(strokes)
    assert len(shapes) == len(names)
    for shape, fair in zip(shapes, names, strict=True):
        assert shape.shape in ({fair} if isinstance(fair, str) else fair)
        assert is_faithful(shape, strokes)
    for i, j, before, after in relations(shapes, strokes):
        is_link = i in (shapes[j].source, shapes[j].target) or j in (
            shapes[i].source,
            shapes[i].target,
        )
        assert after < 4 if before < 1.5 else (after > 2 or before < 7 or is_link)


def test_a_thin_wedge_keeps_its_height():
    size = extent(drawn(*figure("thin wedge")))
    assert (size.real, size.imag) == (approx(230, abs=8), approx(32, abs=4))


def test_two_rays_keep_their_vertex_and_their_angle():
    (a, b), (c, d) = (vertices(ray.geometry) for ray in figure("narrow angle"))
    assert a == approx(c)
    assert np.degrees(np.angle((b - a) / (d - c))) == approx(8, abs=2)


def test_bars_keep_their_heights():
    heights = [extent(drawn(bar)).imag for bar in figure("bars")[1:]]
    assert heights == approx([180, 195, 165], abs=3)


def test_a_wave_keeps_its_peaks():
    assert extent(drawn(figure("sine on axes")[2])).imag == approx(140, abs=5)


def test_angle_marks_do_not_vanish_into_their_triangle():
    hand = Lecturer(0)
    marks = hand.pen(*arc(0, 34, 0, -0.15)), hand.pen(*arc(260, 30, 0.5, 0.14))
    triangle, *rest = tidied([hand.pen(0, 260, 120 - 170j, 0), *marks])
    assert (triangle.shape, triangle.strokes) == ("triangle", (0,))
    assert all(len(mark.strokes) == 1 for mark in rest)


TEETH = 300 + np.arange(8) * 8 + 10j * (-1) ** np.arange(8)
DETAILS = {
    "resistor": [0, 296, *TEETH, 362, 700],
    "hop": [0, *arc(320, 12, 0.5, 0.5), 600],
    "pulse": [0, 310, 310 - 22j, 332 - 22j, 332, 600],
}


@pytest.mark.parametrize("name", DETAILS)
def test_a_small_detail_is_not_flattened_into_its_long_line(name):
    stroke = Lecturer(0).pen(*DETAILS[name])
    shapes = tidied([stroke])
    points = drawn(shapes[0]) if shapes else stroke.points
    assert extent(points[np.abs(points.real - 325) < 30]).imag > 9


@pytest.mark.parametrize(
    "function", [lambda x: 20 + 230 * np.exp(-x / 70), lambda x: 230 * (1 - np.exp(-x / 70))]
)
def test_a_function_that_levels_off_does_not_turn_back(function):
    hand = Lecturer(0, shakiness=0.5)
    heights = drawn(tidied([*hand.axes(), hand.plot(function)])[2]).imag
    assert np.abs(np.diff(heights)).sum() < abs(heights[-1] - heights[0]) + 4


def test_a_gentle_slope_stays_a_slope():
    (line,) = tidied([Lecturer(0).pen(0, 350 - 35j)])
    assert extent(drawn(line)).imag == approx(35, abs=4)


@pytest.mark.parametrize("degrees", [6, 10, 35])
def test_a_block_still_rests_on_its_slope(degrees):
    hand, up = Lecturer(0), np.exp(-1j * np.radians(degrees))
    block = up * (180 + np.array([0, 130, 130 - 70j, -70j, 0]))
    slope, block = tidied([hand.pen(0, (460 * up).real, 460 * up, 0), hand.pen(*block)])
    gaps = np.abs(np.array(vertices(block.geometry)[:4])[:, None] - drawn(slope)).min(axis=1)
    assert np.sort(gaps)[1] < 6


def test_a_very_long_dashed_line_is_one_line():
    assert [(s.shape, s.dashed) for s in tidied(Lecturer(0).dashes(0, 1400))] == [("line", True)]


def test_an_outline_does_not_cross_the_label_that_it_bulged_around():
    box = Lecturer(0).pen(0, 200, 204 + 20j, 214 + 45j, 204 + 70j, 200 + 90j, 90j, 0)
    letters = word(133 + 26j, 20)
    (shape,) = tidied([box, *letters])
    assert drawn(shape).real.max() > max(letter.x.max() for letter in letters)


def test_boxes_that_share_a_side_say_whose_it_is():
    first, second, third = figure("array")
    assert first.spans == ()
    assert [{stroke for stroke, _, _ in box.spans} for box in (second, third)] == [{0}, {1}]


@pytest.mark.parametrize("apart", [35, 60])
def test_dashed_lines_side_by_side_are_two(apart):
    hand = Lecturer(0)
    lines = tidied([*hand.dashes(0, 400), *hand.dashes(1j * apart, 400 + 1j * apart)])
    assert [(line.shape, line.dashed) for line in lines] == [("line", True)] * 2


def test_only_what_was_drawn_in_dashes_is_dashed():
    assert [shape.dashed for shape in figure("dashed frame")] == [False, True]
    assert [shape.dashed for shape in figure("dashed arrow")] == [True]


def test_a_heart_is_not_named():
    turned = np.linspace(0, 2 * np.pi, 200)
    lobes = 13 * np.cos(turned) - 5 * np.cos(2 * turned) - 2 * np.cos(3 * turned)
    heart = Lecturer(0).pen(*(6 * (16 * np.sin(turned) ** 3 - 1j * lobes)))
    assert {shape.shape for shape in tidied([heart])} <= {"complex", "curve"}
