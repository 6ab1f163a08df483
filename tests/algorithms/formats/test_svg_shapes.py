import math
import re
from xml.etree import ElementTree

import numpy as np
import pytest

from algorithms import Sample, SampleResult, Stroke
from algorithms.figures.paths import lines_through
from algorithms.formats.results import RESULT_WRITERS
from algorithms.formats.svg_geometry import elements
from algorithms.geometry import distances_to_path
from algorithms.results import PageShape
from algorithms.shapes import Arc, Circle, Curve, Dot, Ellipse, Helix, Line, Spiral

LINE = Stroke(range(0, 110, 10), [0] * 11)


def shape(geometry, strokes=(0,), name="line", **fields):
    return PageShape(name, strokes, 1.0, tuple(geometry), **fields)


def picture(*pages):
    writer = RESULT_WRITERS["svg"]
    parts = [
        writer.prepare(Sample(tuple(strokes)), SampleResult(None, (), tuple(shapes)))
        for strokes, shapes in pages
    ]
    return ElementTree.fromstring(b"".join(writer.write(parts)))


def numbers(text):
    return [float(number) for number in re.findall(r"-?[\d.]+", text)]


def points_of(text):
    return np.array(numbers(text)).view(complex)


def ink_of(svg):
    """Each stroke's x, without the margin."""
    return [(points_of(path.get("d")).real - 12).tolist() for path in svg.findall("{*}g/{*}path")]


@pytest.mark.parametrize(
    ("geometry", "expected"),
    [
        ([Line((0, 1), (2, 3))], '<line x1="0" y1="1" x2="2" y2="3"/>'),
        ([Circle((1, 2), 3)], '<circle cx="1" cy="2" r="3"/>'),
        ([Dot((1, 2))], '<path d="M1 2L1 2"/>'),
        (
            [Ellipse((1, 2), 4, 3, math.pi / 2)],
            '<ellipse cx="1" cy="2" rx="4" ry="3" transform="rotate(90 1 2)"/>',
        ),
        (lines_through([0, 5, 5j, 0]), '<polygon points="0 0 5 0 0 5"/>'),
        (lines_through([0, 5, 5j]), '<polyline points="0 0 5 0 0 5"/>'),
        ([Arc((9, 9), 5, 0, -math.pi)], '<path d="M14 9A5 5 0 0 0 9 4A5 5 0 0 0 4 9"/>'),
        (
            [Arc((9, 9), 5, 0, math.pi / 2), Curve(((9, 14), (1, 1), (14, 9)))],
            '<path d="M14 9A5 5 0 0 1 9 14Q1 1 14 9Z"/>',
        ),
        ([Curve(((0, 0), (1, 2), (3, 4), (5, 6)))], '<path d="M0 0C1 2 3 4 5 6"/>'),
    ],
)
def test_what_svg_can_draw_is_written_as_itself(geometry, expected):
    assert re.sub(r"\.0+(?!\d)", "", elements(geometry)) == expected


@pytest.mark.parametrize(
    "piece",
    [
        Spiral((0, 0), 10, 300, 1, -20),
        Helix((0, 0), (500, 40), (30, 0), (0, 80), 40),
        Curve(((0, 0), (300, -400), (-200, 500), (600, 300), (100, -300), (400, 100))),
    ],
)
def test_any_other_curve_is_followed_by_cubics(piece):
    controls = points_of(elements([piece]))
    cubics = (controls[start : start + 4] for start in range(0, len(controls) - 1, 3))
    drawn = [Curve(tuple((c.real, c.imag) for c in one)).at(np.linspace(0, 1, 9)) for one in cubics]
    exact = piece.at(np.linspace(0, 1, 4000))
    assert distances_to_path(np.concatenate(drawn), exact).max() < 0.1
    assert [controls[0], controls[-1]] == pytest.approx([exact[0], exact[-1]], abs=0.01)


def test_an_arrow_is_dashed_as_far_as_its_head():
    geometry = lines_through([0, 50, 100 + 9j]) + lines_through([90, 100 + 9j, 88 + 15j, 90])
    arrow = shape(geometry, name="arrow", head="triangular", shaft_segments=2, dashed=True)
    head = shape(geometry[2:], name="triangle", part_of="arrow")
    svg = picture(([LINE], [arrow, head]))
    (dashed,) = svg.findall(".//*[@stroke-dasharray]")
    assert [element.tag.partition("}")[2] for element in dashed] == ["polyline"]
    assert len(svg.findall(".//{*}polygon")) == 1


def test_a_block_arrow_stays_one_outline():
    outline = lines_through([10j, 60 + 10j, 60, 100 + 20j, 60 + 40j, 60 + 30j, 30j, 10j])
    svg = picture(([LINE], [shape(outline, name="arrow", head="outlined", shaft_segments=1)]))
    assert len(points_of(svg.find(".//{*}polygon").get("points"))) == 7
    assert svg.find(".//*[@stroke-dasharray]") is None


@pytest.mark.parametrize(
    ("spans", "left"),
    [
        ([], []),
        ([(0, 0, 8)], [[80, 90, 100]]),
        ([(0, 6, 9), (0, 1, 4), (0, 2, 3)], [[0, 10], [40, 50, 60], [90, 100]]),
        ([(0, 0, 5), (0, 5, 10)], []),
    ],
)
def test_the_rest_of_a_stroke_stays_as_ink(spans, left):
    assert ink_of(picture(([LINE], [shape(lines_through([0, 100]), spans=spans)]))) == left


def test_a_shared_side_takes_no_ink_from_its_owner():
    sharing = shape(lines_through([0, 100]), spans=[(1, 2, 8)])
    assert ink_of(picture(([LINE, LINE], [sharing]))) == [LINE.x.tolist()]


def test_the_frame_holds_shapes_that_reach_beyond_their_ink():
    svg = picture(([LINE], [shape([Circle((-500, 0), 100)])]))
    assert numbers(svg.get("viewBox")) == pytest.approx([0, 0, 224, 224], abs=1)
    assert float(svg.find(".//{*}circle").get("cx")) == pytest.approx(112, abs=0.5)


def test_a_sheet_scales_each_page_into_its_cell_and_keeps_names_as_text():
    large = [LINE], [shape([Circle((0, 0), 880)], name="<b>&\x01")]
    svg = picture(([], []), large)
    circle = {name: float(value) for name, value in svg.find(".//{*}circle").items()}
    assert circle == pytest.approx({"cx": 300, "cy": 100, "r": 88}, abs=0.2)
    assert [page.get("stroke-width") for page in svg.findall("{*}g")] == ["2", "0.5"]
    assert svg.find("{*}g/{*}g/{*}title").text == "<b>&\ufffd"
