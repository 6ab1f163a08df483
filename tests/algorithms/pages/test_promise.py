"""Whatever the ink, a shape explains all that it replaces and adds next to nothing."""

import numpy as np
import pytest

from algorithms import Sample, Stroke, recognize, recognize_sample, tidy_sample
from algorithms.grammar import Library, Match
from algorithms.shapes import Circle
from algorithms.tidying import tidy
from algorithms.tidying.proposals import propose
from algorithms.training.synthesis import catalogue
from tests.algorithms.pages.lectures import FIGURES, Lecturer
from tests.algorithms.pages.promises import is_faithful


def any_stroke(rng):
    """A figure of any kind, or a random walk."""
    if rng.random() < 0.7:
        points = catalogue.synthesise(rng, catalogue.any_planner(rng), rng.uniform(0, 1)).points
    else:
        points = rng.normal(0, 1, 2 * rng.integers(1, 12)).view(complex).cumsum()
    size = np.abs(points - points.mean()).max() + 1e-9
    return (points - points.mean()) / size * np.exp(rng.uniform(2, 5.5) + 7j * rng.random())


def any_page(seed):
    """Strokes thrown on one another, some cut in two, perhaps over a lecture figure."""
    rng, paths = np.random.default_rng(seed), []
    if seed % 2:
        paths = [
            s.points for s in list(FIGURES.values())[seed % len(FIGURES)](Lecturer(seed, 3))[0]
        ]
    for _ in range(rng.integers(1, 6)):
        path = any_stroke(rng) + complex(*rng.normal(0, 90, 2))
        paths += np.array_split(path, min(len(path), rng.choice([1, 1, 2, 4])))
    return tuple(Stroke(path.real, path.imag) for path in paths)


def assert_promise(shapes, strokes):
    whole = [shape for shape in shapes if not shape.part_of]
    used = [stroke for shape in whole for stroke in shape.strokes]
    assert len(used) == len(set(used))
    for shape in whole:
        for reading in (shape, *shape.alternatives):
            assert is_faithful(shape, strokes, reading.geometry), (shape.strokes, reading.shape)


@pytest.mark.parametrize("seed", range(40))
def test_read_and_tidied(seed):
    strokes = any_page(seed)
    read = recognize_sample(Sample(strokes)).shapes
    for shapes in (read, tidy(read, strokes=strokes), tidy(read)):
        assert_promise(shapes, strokes)


@pytest.mark.parametrize("primitives", ["paleosketch", "quadratic"])
@pytest.mark.parametrize("seed", range(100, 104))
def test_with_any_stroke_recogniser(primitives, seed):
    strokes = any_page(seed)
    assert_promise(tidy_sample(Sample(strokes), primitives=primitives).shapes, strokes)


@pytest.mark.parametrize("occasion", ["drawn", "held", "selected"])
@pytest.mark.parametrize("seed", range(200, 208))
def test_on_a_board_stroke_by_stroke(occasion, seed):
    strokes, board = any_page(seed)[:14], []
    for count in range(1, len(strokes) + 1):
        ink, newest = strokes[:count], count - 1
        answer = propose(ink, lambda i: recognize(strokes[i]), frozenset([newest]), board, occasion)
        assert all(newest in shape.strokes for shape in answer.shapes)
        for gone in answer.dissolved:  # only into a shape that has taken in all its ink
            assert set(board[gone].strokes) < set(answer.shapes[0].strokes)
        assert not (occasion == "held" and answer.rejoined)
        for index, geometry in answer.rejoined.items():
            assert is_faithful(board[index], strokes, geometry)
        board = [s for i, s in enumerate(board) if i not in answer.dissolved] + list(answer.shapes)
        assert_promise(answer.shapes, strokes)


def test_a_taught_symbol_is_not_drawn_where_its_ink_is_not():
    strokes = tuple(FIGURES["cube"](Lecturer(0))[0])
    library = Library().with_matcher(lambda ink: Match("cube", 0.9, (Circle((0, 0), 40),)))
    (symbol,) = tidy_sample(Sample(strokes), library=library).shapes
    assert symbol.shape == "cube"
    assert is_faithful(symbol, strokes)


@pytest.mark.parametrize("name", ["diamond", "rectangle", "ellipse", "cylinder", "arrow", "line"])
def test_a_taught_symbol_may_have_a_built_in_name(name):
    strokes = (Lecturer(0).ring(0, 80),)
    library = Library().with_matcher(lambda ink: Match(name, 0.9, (Circle((0, 0), 80),)))
    (symbol,) = tidy_sample(Sample(strokes), library=library).shapes
    assert (symbol.shape, symbol.geometry) == (name, (Circle((0, 0), 80),))
