import math

import numpy as np
import pytest

from algorithms.primitives.features import FEATURE_NAMES, feature_vector
from algorithms.signals import Trace
from tests.algorithms.strokes import AWKWARD, FIGURES, arc, draw


def features_of(path, **drawing):
    return dict(zip(FEATURE_NAMES, feature_vector(Trace.of(draw(path, **drawing))), strict=True))


def test_the_names_follow_the_papers_table():
    assert len(set(FEATURE_NAMES)) == 44
    places = {1: "endpoint_ratio", 12: "curve_error", 31: "complex_rank", 32: "start_cosine"}
    assert {place: FEATURE_NAMES[place - 1] for place in places} == places


@pytest.mark.parametrize("step", [0.2, 5])
def test_rubines_features_of_a_half_circle(step):
    features = features_of(arc(0, 100, 0, 0.5), step=step)  # from the right, down and round
    expected = {
        "start_sine": 1,
        "diagonal_length": math.hypot(200, 100),
        "diagonal_angle": math.atan(0.5),
        "endpoint_distance": 200,
        "endpoint_cosine": -1,
        "stroke_length": 100 * math.pi,
        "total_rotation": math.pi,
        "absolute_rotation": math.pi,
        "max_speed": 0.5,
        "total_time": 200 * math.pi,
    }
    assert {name: features[name] for name in expected} == pytest.approx(expected, rel=0.03)


def test_corners_show_in_the_squared_rotation():
    cornered, smooth = (features_of(FIGURES[name].path) for name in ("rectangle", "circle"))
    assert cornered["squared_rotation"] > 10 * smooth["squared_rotation"]


def test_a_loop_that_closes_exactly_is_far_from_its_chord():
    closed, nearly = (features_of(arc(0, 80, 0, turns)) for turns in (1, 0.999))
    assert closed["line_area_error"] > nearly["line_area_error"] / 2


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", AWKWARD)
def test_every_feature_of_awkward_ink_is_finite(name):
    assert np.isfinite(feature_vector(Trace.of(AWKWARD[name]))).all()
