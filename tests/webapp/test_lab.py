import json
from dataclasses import fields

import msgspec
import pytest
import requests
from hypothesis import given
from hypothesis import strategies as st

from algorithms.errors import InputError
from algorithms.methods import CORNER_FINDERS, listed_corner_finder
from algorithms.primitives.features import FEATURE_NAMES
from tests.harness.ink import scribble, triangle
from webapp.recognition.lab.catalogue import ORIGINS, catalogue, examples
from webapp.recognition.lab.experiment import MAX_BODY_BYTES, MAX_LAB_POINTS, Experiment

SLIDERS = [
    pytest.param(method.name, control, id=f"{method.name}:{control.name}")
    for method in catalogue()
    for control in method.controls
    if control.slider
]


def post(server, **body):
    return requests.post(f"{server.url}/api/lab", json={"stroke": triangle()} | body)


def findings(**body):
    return msgspec.to_builtins(Experiment.decode(json.dumps(body).encode()).run())


@pytest.mark.parametrize("ink", [triangle(), scribble(200), examples()["cloud"]])
def test_every_finder_gives_the_corners_that_recognition_does(server, result_of, ink):
    runs = post(server, stroke=ink).json()["runs"]
    assert [run["name"] for run in runs] == list(CORNER_FINDERS)
    for run in runs:
        expected = result_of(ink, corners=run["name"])["corners"]
        assert run["explanation"]["corners"] == [corner["index"] for corner in expected]
        assert run["milliseconds"] > 0


def test_settings_follow_a_name(server):
    reply = post(server, finders=["css:threshold=7,pool=all-points"], classify=False).json()
    tuned = reply["runs"][0]["explanation"]
    plain = post(server, finders=["css"]).json()["runs"][0]["explanation"]
    assert tuned["elbow"]["threshold"] == 7
    assert len(tuned["candidates"]) > 10 * len(plain["candidates"])
    assert reply["classification"] is None


def test_the_classification_is_the_ensembles(server, result_of):
    found = post(server, finders=[]).json()["classification"]
    result = result_of(triangle(), primitives="ensemble")
    assert list(found["features"]) == list(FEATURE_NAMES)
    assert found["rankings"]["ensemble"][0][0] == result["primitive"] == "polyline"
    assert found["votes"] == result["votes"]


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        ({"stroke": None}, 400, "stroke"),
        ({"stroke": {"x": [0, 90], "y": [0]}}, 400, "y has 1"),
        ({"stroke": {"x": [0, "far"], "y": [0, 90]}}, 400, "stroke.x[1]"),
        ({"stroke": {"x": [5, 6], "y": [5, 6]}}, 400, "is a dot"),
        ({"stroke": scribble(MAX_LAB_POINTS + 1)}, 413, "10,001 points"),
        ({"stroke": {"x": [0, 200] * 40, "y": list(range(80))}}, 413, "too tangled"),
        ({"finder": ["kim"]}, 400, "unknown field `finder`"),
        ({"finders": ["css", "css:noise=0"]}, 400, "at most once"),
        ({"finders": ["shortstraw:window=99"]}, 400, "from 1 to 8"),
        ({"finders": ["css:pool="]}, 400, "one or more of"),
        ({"finders": ["learned:window=2"]}, 400, "no settings"),
        ({"finders": ["algorithms/learned/weights.model"]}, 400, "must be one of"),
        ({"finders": ["x" * MAX_BODY_BYTES]}, 413, "1,000,000 bytes"),
    ],
)
def test_bad_input_is_refused_with_its_cause(server, body, status, cause):
    reply = post(server, **body)
    assert reply.status_code == status
    assert cause in reply.json()["error"]["message"]


@pytest.mark.parametrize(
    "body", [b"", b"{", b'{"finders": ["\xff"]}', b'{"stroke": {"z":' + b"[" * 100_000]
)
def test_what_is_not_json_is_refused(body):
    with pytest.raises(InputError):
        Experiment.decode(body)


@given(st.lists(st.tuples(st.integers(0, 300), st.integers(0, 300)), max_size=10))
def test_sparse_ink_without_times_is_explained_within_its_points(points):
    x, y = zip((0, 0), *points, (40, 30), strict=True)
    for run in findings(stroke={"x": x, "y": y})["runs"]:
        found = run["explanation"]
        assert all(0 < index < len(x) - 1 for index in found["corners"])
        places = [*found["candidates"], *(step["corner"] for step in found["steps"])]
        places += [place for signal in found["signals"] for place in signal["places"]]
        assert all(0 <= place <= len(x) - 1 for place in places)


def test_every_constant_has_a_control_and_a_known_origin():
    for method in catalogue():
        settings = getattr(CORNER_FINDERS[method.name], "settings", None)
        names = [setting.name for setting in fields(settings)] if settings else []
        assert [control.name for control in method.controls] == names
        assert {control.origin for control in method.controls} <= set(ORIGINS)
        assert method.summary


@pytest.mark.parametrize(("method", "control"), SLIDERS)
def test_a_slider_reaches_its_default_and_works_at_both_ends(method, control):
    slider = control.slider
    notches = (control.default - slider.low) / slider.step
    assert notches == pytest.approx(round(notches))
    for end in (slider.low, slider.high):
        name = f"{method}:{control.name}={end}"
        assert getattr(listed_corner_finder(name).settings, control.name) == end
        (run,) = findings(stroke=examples()["star"], finders=[name], classify=False)["runs"]
        assert run["name"] == name
