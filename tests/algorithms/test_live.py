"""Previews while the pen is down."""

from itertools import pairwise

import numpy as np
import pytest

from algorithms import live, methods
from algorithms.geometry import path_distances
from algorithms.live import LiveReader
from algorithms.training.synthesis import angular, catalogue, device, mixed
from tests.algorithms.strokes import AWKWARD, FIGURES, arc, draw


def previews(stroke, batch, *chosen):
    reader = LiveReader(*chosen)
    counts = [*range(1, len(stroke), batch), len(stroke)]
    return [(count, reader.preview(stroke.part(0, count))) for count in counts]


@pytest.mark.parametrize("finder", [methods.DEFAULT_CORNERS, "istraw"])
@pytest.mark.parametrize(
    "planner", [angular.polyline, angular.zigzag, angular.polygon, mixed.chain]
)
def test_a_corner_left_well_behind_stays_where_it_is(planner, finder):
    rng = np.random.default_rng(4)
    for _ in range(4):
        stroke, _ = device.record(rng, catalogue.synthesise(rng, planner, 0.7))
        points = stroke.x + 1j * stroke.y
        along, size = path_distances(points), np.abs(points - points[0]).max()
        for (count, before), (_, after) in pairwise(previews(stroke, 5, finder)):
            limit = along[count - 1] - max(50, 1.2 * size)
            behind = {c.index for c in before.corners if 0.6 * size < along[c.index] < limit}
            assert behind <= {corner.index for corner in after.corners}


@pytest.mark.parametrize(
    ("path", "reading"),
    [
        *((FIGURES[name].path, name) for name in ("triangle", "circle", "curve")),
        (arc(0, 135, 0.25, 1) + arc(0, 105, -0.25, -1), "ellipse"),
    ],
    ids=["triangle", "circle", "curve", "thin ellipse"],
)
def test_the_last_preview_names_the_whole_figure(path, reading):
    _, last = previews(draw(path, noise=0.3), 4)[-1]
    assert (last.shape or last.primitive) == reading


@pytest.mark.parametrize(
    "path",
    [np.array([40 * i + 90j * (i % 2) for i in range(120)]), np.tile(arc(0, 100, 0, 1), 25)],
    ids=["zigzag", "endless loops"],
)
def test_the_work_for_a_preview_stays_bounded(path):
    seen = []

    def watched(trace):
        seen.append((len(trace), trace.length))
        return methods.corner_finder(methods.DEFAULT_CORNERS)(trace)

    stroke = draw(path, step=1)
    _, last = previews(stroke, 100, watched)[-1]
    assert max(count for count, _ in seen) <= live.MAX_POINTS + 1
    assert max(length for _, length in seen) < len(stroke) / 2
    assert all(a.end == b.start for a, b in pairwise(last.segments))
    assert len(last.corners) == (118 if len(path) == 120 else 0)


@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_strokes_give_previews_within_their_points(name):
    stroke = AWKWARD[name]
    for count, result in previews(stroke, max(1, len(stroke) // 12)):
        indices = [corner.index for corner in result.corners]
        assert indices == sorted(set(indices))
        assert all(0 < index < count - 1 for index in indices)
        assert all(0 <= part.start <= part.end < count for part in result.segments)
