"""What every published finder promises, and what sets each apart."""

import json
from dataclasses import asdict, fields, replace
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from algorithms.corners import kim
from algorithms.corners.finder import Finder
from algorithms.corners.spans import Spans
from algorithms.fitting import fit_circle
from algorithms.geometry import distance_to_segment, evenly_spaced, path_distances
from algorithms.methods import CORNER_FINDERS, corner_finder
from algorithms.signals import TAP_DIAGONAL, Trace
from tests.algorithms.strokes import AWKWARD, FIGURES, SHARES, arc, draw, jittered, trace_of

PUBLISHED = [name for name, finder in CORNER_FINDERS.items() if isinstance(finder, Finder)]
SMALL_AWKWARD = [
    stroke
    for stroke in AWKWARD.values()
    if len(stroke) < 400 and Trace.of(stroke).diagonal >= TAP_DIAGONAL
]

pytestmark = pytest.mark.filterwarnings("error")


def by_hand(figure, *hesitations, timed=True):
    """A trembling pen that slows at each corner, and at these other places."""
    points = evenly_spaced(figure.path, 600)
    stops = np.array([*figure.corners, *hesitations, points[0]])
    pace = 0.1 + np.minimum(np.abs(points[:, None] - stops).min(axis=1) / 30, 1)
    clock = np.cumsum(path_distances(points)[1] / pace)
    ticks = np.arange(clock[0], clock[-1], 6)
    return trace_of(jittered(np.interp(ticks, clock, points), 0.15), ticks if timed else None)


def places(trace, corners):
    return trace.points[list(corners)].tolist()


@pytest.mark.parametrize("name", PUBLISHED)
@pytest.mark.parametrize("timed", [True, False])
def test_a_hand_drawn_zigzag_is_found_with_or_without_times(name, timed):
    trace = by_hand(FIGURES["zigzag"], timed=timed)
    found = places(trace, corner_finder(name)(trace))
    assert found == pytest.approx(list(FIGURES["zigzag"].corners), abs=6)


@pytest.mark.parametrize("name", PUBLISHED)
def test_an_explanation_is_plain_and_agrees_with_the_finder(name):
    finder = corner_finder(name)
    for stroke in [*SMALL_AWKWARD, *(draw(one.path, noise=0.5) for one in FIGURES.values())]:
        explanation = finder.explain(Trace.of(stroke))
        json.dumps(asdict(explanation), allow_nan=False)
        assert list(explanation.corners) == finder(Trace.of(stroke))
        assert all(len(one.places) == len(one.values) for one in explanation.signals)
        assert all(a.end == b.start for a, b in pairwise(explanation.segments))


def values_of(setting):
    if "choices" in setting.metadata:
        return st.lists(st.sampled_from(setting.metadata["choices"]), min_size=1, max_size=2)
    if "low" in setting.metadata:
        return st.sampled_from([setting.metadata["low"], setting.default, setting.metadata["high"]])
    return st.booleans()


@pytest.mark.parametrize("name", PUBLISHED)
@given(data=st.data())
def test_any_settings_within_their_ranges_work(name, data):
    finder = corner_finder(name)
    values = {field.name: data.draw(values_of(field)) for field in fields(finder.settings)}
    finder = replace(finder, settings=replace(finder.settings, **values))
    stroke = data.draw(st.sampled_from([draw(FIGURES["arch"].path, noise=1), *SMALL_AWKWARD]))
    explanation = finder.explain(Trace.of(stroke))
    json.dumps(asdict(explanation), allow_nan=False)
    assert all(0 <= corner < len(stroke) for corner in explanation.corners)


@pytest.mark.parametrize("name", ["mergecf", "stahovich", "yu-cai"])
def test_lines_and_arcs_are_told_apart(name):
    trace = by_hand(FIGURES["arch"])
    explanation = corner_finder(name).explain(trace)
    assert places(trace, explanation.corners) == pytest.approx([-70, 70], abs=6)
    assert [segment.kind for segment in explanation.segments] == ["line", "arc", "line"]
    assert explanation.segments[1].geometry.radius == pytest.approx(70, abs=3)


def test_mergecf_merges_away_the_places_where_the_pen_only_hesitated():
    trace = by_hand(FIGURES["arch"], -70j, -115)
    explanation = corner_finder("mergecf").explain(trace)
    assert len(explanation.candidates) == 4
    assert places(trace, [step.corner for step in explanation.steps]) == pytest.approx(
        [-115, -70j], abs=8
    )
    assert explanation.steps[-1].corners == explanation.corners


def test_mergecf_with_curves_keeps_an_s_bend_whole():
    trace = by_hand(FIGURES["curve"], 120)
    assert corner_finder("mergecf:noise=0.004")(trace)
    segments = corner_finder("mergecf:noise=0.004,curves=true").explain(trace).segments
    assert [segment.kind for segment in segments] == ["curve"]


def test_sezgin_follows_curved_pieces_with_bezier_curves():
    trace = by_hand(FIGURES["dee"])
    line, *curves = corner_finder("sezgin:tolerance=0.03,curvature_share=4").explain(trace).segments
    assert (line.kind, {curve.kind for curve in curves}) == ("line", {"curve"})
    drawn = np.concatenate([curve.geometry.at(SHARES) for curve in curves])
    assert np.abs(drawn) == pytest.approx(100, abs=6)


@pytest.mark.parametrize(
    ("monotonic", "expected"), [(True, [105, 30, 105]), (False, [105, 180, 105])]
)
def test_kim_adds_neighbours_as_in_the_thesis_figure(monotonic, expected):
    headings = np.radians(np.cumsum([0, -10, 75, 30, 75, -10]))
    path = trace_of(np.r_[0, np.cumsum(np.exp(1j * headings))])
    curvature = kim.curvature(path, kim.Settings(support=1, monotonic=monotonic))
    assert np.degrees(curvature[2:5]) == pytest.approx(expected)


@given(start=st.integers(0, 60), steps=st.integers(10, 30))
def test_prefix_sums_give_the_errors_of_a_direct_fit(start, steps):
    path = trace_of(jittered(arc(1e4, 100, 0, 0.6)[::6], 0.2)).with_count(100)
    spans, end = Spans(path), start + steps
    points = path.points[start : end + 1]
    misses = [distance_to_segment(point, points[0], points[-1]) for point in points]
    direct = np.sqrt(np.mean(np.square(misses)))
    assert spans.line_error(start, end) * spans.scale == pytest.approx(direct, rel=0.01)
    assert spans.arc_error(start, end) * spans.scale == pytest.approx(
        fit_circle(points).error, rel=0.02
    )


@pytest.mark.parametrize("name", ["css", "douglas-peucker", "sezgin", "mergecf"])
def test_ink_that_doubles_back_is_not_one_line(name):
    trace = Trace.of(draw(np.array([0, 200, 100 + 0j])))
    assert places(trace, corner_finder(name)(trace)) == pytest.approx([200], abs=5)
