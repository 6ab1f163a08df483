import numpy as np
import pytest

from algorithms import Stroke
from algorithms.figures.paths import vertices
from algorithms.tidying import tidy
from tests.algorithms.pages.drawings import box, flowchart, pen, read, ring, sides, summary, word
from tests.algorithms.strokes import AWKWARD, arc

SHARES = np.linspace(0, 1, 60)


def regular(count, skip=1):
    return list(120 * np.exp(2j * np.pi * skip * np.arange(count) / count) * -1j)


RINGS = {
    "square": [0, 160, 160 + 160j, 160j],
    "rectangle": [0, 260, 260 + 110j, 110j],
    "triangle": [0, 200, 90 - 170j],
    "diamond": [0, 120 - 80j, 240, 120 + 80j],
    "quadrilateral": [70, 230, 300 + 120j, 120j],
    "pentagon": regular(5),
    "hexagon": regular(6),
    "star": regular(5, skip=2),
}


@pytest.mark.parametrize("name", RINGS)
@pytest.mark.parametrize("seed", range(5))
def test_a_polygon_is_itself_in_any_strokes_order_and_direction(name, seed):
    rng, corners = np.random.default_rng(seed), RINGS[name]
    lifts = sorted(rng.choice(len(corners), rng.integers(2, len(corners) + 1), replace=False))
    runs = [
        (corners * 2)[start : stop + 1]
        for start, stop in zip(lifts, [*lifts[1:], lifts[0] + len(corners)], strict=True)
    ]
    strokes = [pen(*(run + rng.normal(0, 2, len(run)))[:: rng.choice([1, -1])]) for run in runs]
    (shape,) = read([strokes[i] for i in rng.permutation(len(strokes))])
    assert (shape.shape, shape.strokes) == (name, tuple(range(len(runs))))
    found = vertices(shape.geometry)
    assert found[0] == found[-1]
    assert max(min(abs(vertex - corner) for vertex in found) for corner in corners) < 12


@pytest.mark.parametrize(
    "strokes",
    [
        [pen(12, 148), pen(160 + 12j, 160 + 150j), pen(10 + 160j, 150 + 160j), pen(8j, 148j)],
        [pen(-15, 175), pen(160 - 15j, 160 + 175j), pen(-15 + 160j, 175 + 160j), pen(-15j, 175j)],
        [*box(0, 160, 160), pen(3j, 160 + 2j)],
        [pen(0, 160, 160 + 160j, 160j, 50j), pen(60j, -2j)],
    ],
    ids=["gaps", "overshoots", "retraced", "patched"],
)
def test_a_rough_square_is_a_square(strokes):
    assert summary(strokes) == [("square", tuple(range(len(strokes))))]


def test_a_circle_in_two_halves():
    (shape,) = read([pen(*arc(0, 90, 0.25, 0.5)), pen(*arc(0, 90, 0.25, -0.49))])
    assert (shape.shape, shape.strokes) == ("circle", (0, 1))
    assert shape.geometry[0].radius == pytest.approx(90, abs=2)
    assert "ellipse" in [other.shape for other in shape.alternatives]


def test_three_sides_are_not_a_rectangle():
    assert [name for name, _ in summary(box(0, 160, 160)[:3])] == ["line"] * 3


def test_two_shapes_drawn_in_turns():
    mixed = [stroke for pair in zip(box(0), box(260), strict=True) for stroke in pair]
    assert summary(mixed) == [("rectangle", (0, 2, 4, 6)), ("rectangle", (1, 3, 5, 7))]


@pytest.mark.parametrize("scale", [0.6, 1, 2.5])
def test_a_flowchart_keeps_its_words_and_its_connector(scale):
    strokes = [Stroke(stroke.x * scale, stroke.y * scale) for stroke in flowchart()]
    expected = [("rectangle", (0, 1, 2, 3)), ("arrow", (9, 10)), ("rectangle", (11, 12, 13, 14))]
    assert summary(strokes) == expected


def test_size_decides_for_ink_with_no_company():
    assert summary(word(0)) == summary([ring(0, 12)]) == summary([pen(0, 35j)]) == []
    assert summary([ring(0, 70)]) == [("circle", (0,))]
    assert summary([]) == []


SHAFTS = {
    "straight": ([pen(-300, 0)], 1),
    "bent": ([pen(-200 - 150j, -200, 0)], 2),
    "zigzag": ([pen(-400, -320 - 80j, -240 + 60j, -160, 0)], 4),
    "curved": ([pen(*arc(-200j, 200, 0.5, -0.25))], 1),
    "two strokes": ([pen(-200 - 150j, -200), pen(0, -200)], 2),
}
HEADS = {
    "v": [pen(-40 - 25j, 0, -40 + 25j)],
    "v barbs": [pen(-40 - 25j, 0), pen(-40 + 25j, 0)],
    "barb": [pen(-40 - 25j, 0)],
    "v looped": [pen(-40 - 25j, *arc(-4, 6, 0.2, -0.9)[::40], -40 + 25j)],
    "filled": [
        pen(
            -25j,
            45,
            25j,
            -25j,
            *(x + s * (45 - x) * 0.55j for x in range(3, 45, 5) for s in (1, -1)),
        )
    ],
    "triangular": [pen(-25j, 45, 25j, -25j)],
    "triangular sides": [pen(-25j, 45, 25j), pen(-25j, 25j)],
    "outlined": [pen(-30 - 35j, 30, -30 + 35j, 0, -30 - 35j)],
}


@pytest.mark.parametrize("shaft", SHAFTS)
@pytest.mark.parametrize("head", HEADS)
def test_arrows_report_their_head_and_shaft(shaft, head):
    strokes = SHAFTS[shaft][0] + HEADS[head]
    arrow, *parts = read(strokes)
    assert (arrow.shape, arrow.strokes) == ("arrow", tuple(range(len(strokes))))
    assert (arrow.head, arrow.shaft_segments) == (head.split()[0], SHAFTS[shaft][1])
    assert abs(vertices(arrow.geometry[: arrow.shaft_segments])[-1]) < 15
    assert all(part.part_of == "arrow" for part in parts)


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    ("path", "head", "pieces"),
    [
        ([-250, 0, -50 - 35j, 0, -50 + 35j], "v", 1),
        ([-250, 0, -50 - 35j, -50 + 35j, 0], "triangular", 1),
        ([-200 - 150j, -200, 0, -50 - 35j, 0, -50 + 35j], "v", 2),
    ],
)
def test_an_arrow_in_one_stroke(path, head, pieces, order):
    (arrow,) = read([pen(*path[::order])])
    assert (arrow.shape, arrow.head, arrow.shaft_segments) == ("arrow", head, pieces)
    assert abs(vertices(arrow.geometry)[0] - path[0]) < 10


def test_other_ways_to_draw_an_arrow():
    both_ways = [pen(-300, 0), *HEADS["v"], pen(-260 - 25j, -300, -260 + 25j)]
    assert summary(both_ways) == [("arrow", (0, 1, 2))]
    assert summary([pen(-300, 0, -45 - 28j), pen(0, -45 + 28j)]) == [("arrow", (0, 1))]
    block = [-30j, 160 - 30j, 160 - 80j, 260, 160 + 80j, 160 + 30j, 30j]
    assert [(s.shape, s.head) for s in read(sides(*block))] == [("arrow", "outlined")]


def test_a_diamond_on_a_line_keeps_its_four_corners():
    corners = np.array([0, 20 - 12j, 40, 20 + 12j])
    strokes = [pen(-300, 0), pen(*corners, 0)]
    shapes = tidy(read(strokes), strokes=strokes)
    left = [
        stroke.points for i, stroke in enumerate(strokes) if all(i not in s.strokes for s in shapes)
    ]
    points = np.concatenate([*left, *(piece.at(SHARES) for s in shapes for piece in s.geometry)])
    assert np.abs(corners[:, None] - points).min(axis=1).max() < 3


def test_a_head_keeps_its_size():
    (arrow,) = tidy(read([pen(-300, 0), pen(-23 - 14j, 0, -23 + 14j)]))
    barb, tip, _ = vertices(arrow.geometry[1:])
    assert abs(barb - tip) == pytest.approx(27, abs=2)


def test_awkward_strokes_and_piles_get_finite_answers():
    pile = [pen(0, 100 + 1j * i, seed=i) for i in range(60)] + [ring(50, 50)] * 60
    for strokes in (list(AWKWARD.values()), pile, *([stroke] * 2 for stroke in AWKWARD.values())):
        shapes = [shape for shape in tidy(read(strokes)) if shape.part_of is None]
        used = [stroke for shape in shapes for stroke in shape.strokes]
        assert len(used) == len(set(used))
        assert all(np.isfinite(p.at(SHARES)).all() for shape in shapes for p in shape.geometry)
