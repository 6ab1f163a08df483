"""What every method in the tables promises, whatever the ink."""

import json
from dataclasses import asdict
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from algorithms import recognize
from algorithms.methods import CORNER_FINDERS, PRIMITIVE_RECOGNIZERS
from algorithms.results import PRIMITIVES
from tests.algorithms.strokes import AWKWARD, FIGURES, draw, stroke_of

METHODS = [
    *(pytest.param({"corners": name}, id=f"corners-{name}") for name in CORNER_FINDERS),
    *(pytest.param({"primitives": name}, id=f"reader-{name}") for name in PRIMITIVE_RECOGNIZERS),
]
SAMPLINGS = {
    "sparse": {"step": 7},
    "ordinary": {"step": 3},
    "dense": {"step": 0.1},
    "whole pixels": {"step": 1, "whole_pixels": True},
    "dense whole pixels": {"step": 0.1, "whole_pixels": True},
}
POLYLINES = [name for name, figure in FIGURES.items() if figure.primitive in ("line", "polyline")]
DISGUISED_VEES = [
    "repeated points",
    "long rests at both ends",
    "no times",
    "one time throughout",
    "repeated times",
    "backward times",
    "a clock that resets",
    "huge offset",
    "largest offset",
    "huge size",
]
ENDS = np.array([0.0, 1.0])

pytestmark = pytest.mark.filterwarnings("error")


def assert_sane(stroke, result):
    json.dumps(asdict(result), allow_nan=False)
    indices = [0, *(corner.index for corner in result.corners), max(len(stroke) - 1, 1)]
    assert all(a < b for a, b in pairwise(indices))
    readings = [result, *result.alternatives]
    confidences = [reading.confidence for reading in readings]
    assert confidences == sorted(confidences, reverse=True)
    assert confidences[-1] >= 0
    assert sum(confidences) <= 1.001
    for reading in readings:
        assert reading.primitive in (*PRIMITIVES, "dot")
        assert_segments_join(stroke, reading.segments)


def assert_segments_join(stroke, segments):
    assert (segments[0].start, segments[-1].end) == (0, len(stroke) - 1)
    slack = 1e-3 + 1e-9 * max(np.abs(stroke.x).max(), np.abs(stroke.y).max())
    for before, after in pairwise(segments):
        assert before.start <= before.end == after.start
        assert abs(before.geometry.at(ENDS)[1] - after.geometry.at(ENDS)[0]) < slack


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_ink_gets_a_sane_answer(method, name):
    assert_sane(AWKWARD[name], recognize(AWKWARD[name], **method))


@pytest.mark.parametrize("method", METHODS)
@settings(max_examples=60, deadline=None, derandomize=True)
@given(
    cells=st.lists(
        st.builds(complex, st.integers(0, 6), st.integers(0, 6)), min_size=1, max_size=30
    ),
    scale=st.sampled_from([0.7, 3, 40, 1e5]),
)
def test_any_walk_on_a_grid_gets_a_sane_answer(method, cells, scale):
    stroke = stroke_of(np.array(cells) * scale)
    assert_sane(stroke, recognize(stroke, **method))


@pytest.mark.parametrize("method", METHODS)
def test_two_points_are_a_line(method):
    result = recognize(AWKWARD["two points"], **method)
    assert (result.primitive, result.corners) == ("line", ())


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("name", DISGUISED_VEES)
def test_clocks_rests_and_offsets_do_not_hide_a_vee(method, name):
    stroke = AWKWARD[name]
    result = recognize(stroke, **method)
    assert (result.primitive, len(result.segments), len(result.corners)) == ("polyline", 2, 1)
    assert stroke.y.max() - result.corners[0].y < 0.05 * np.ptp(stroke.y)


@pytest.mark.parametrize("finder", CORNER_FINDERS)
@pytest.mark.parametrize("name", POLYLINES)
@pytest.mark.parametrize("sampling", SAMPLINGS)
def test_corners_do_not_depend_on_the_sampling_rate(finder, name, sampling):
    figure = FIGURES[name]
    result = recognize(draw(figure.path, **SAMPLINGS[sampling]), corners=finder)
    found = [complex(corner.x, corner.y) for corner in result.corners]
    assert found == pytest.approx(list(figure.corners), abs=8)


@pytest.mark.parametrize("reader", PRIMITIVE_RECOGNIZERS)
@pytest.mark.parametrize("name", FIGURES)
@pytest.mark.parametrize("sampling", SAMPLINGS)
def test_primitives_do_not_depend_on_the_sampling_rate(reader, name, sampling):
    figure = FIGURES[name]
    result = recognize(draw(figure.path, **SAMPLINGS[sampling]), primitives=reader)
    assert result.primitive == figure.primitive
