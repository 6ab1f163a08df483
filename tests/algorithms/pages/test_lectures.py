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


def test_a_small_resistor_is_not_flattened_into_its_long_wire():
    teeth = 300 + np.arange(8) * 6 + 8j * (-1) ** np.arange(8)
    for shape in tidied([Lecturer(0).pen(0, 296, *teeth, 346, 700)]):
        points = drawn(shape)
        assert extent(points[np.abs(points.real - 320) < 25]).imag > 11


def test_an_outline_does_not_cross_the_label_that_it_bulged_around():
    box = Lecturer(0).pen(0, 200, 203 + 20j, 211 + 45j, 203 + 70j, 200 + 90j, 90j, 0)
    letters = word(132 + 34j, 20)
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
